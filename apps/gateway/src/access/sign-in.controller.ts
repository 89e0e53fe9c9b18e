import {
  CallerView,
  SignInCode,
  SignInCodeBody,
  SignInToken,
} from '@inquest/contracts';
import { Database, SignInEntity } from '@inquest/event-store';
import { weakerScope } from '@inquest/rules/access';
import { Quotas } from '@inquest/service';
import { Body, Controller, Header } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { MoreThan } from 'typeorm';
import { z } from 'zod';
import { Acts, Reads } from '../http/openapi';
import { Credentials, type Credential } from './credentials';
import { Caller, unauthorized } from './gate';
import { hashOf, randomSecret } from './secrets';

const CODE_LIFE_MS = 2 * 60_000;
const TOKEN_LIFE_MS = 12 * 60 * 60_000;

/** How a browser comes by a credential without a key ever being in a URL. */
@ApiTags('Access')
@Controller('v1')
export class SignInController {
  constructor(
    private readonly database: Database,
    private readonly credentials: Credentials,
    private readonly quotas: Quotas,
  ) {}

  @Reads('me', { summary: 'What the caller may do', returns: CallerView })
  async me(@Caller() { principal }: Credential): Promise<CallerView> {
    const tokens_today = await this.quotas.tokensToday(principal.actor);
    return { ...principal, tokens_today };
  }

  @Acts('sign-in/code', {
    summary: 'Make a one-time code for a browser. Every request makes another',
    returns: SignInCode,
  })
  @Header('Cache-Control', 'no-store')
  async createCode(
    @Body({ schema: SignInCodeBody }) { scope = 'admin' }: SignInCodeBody,
    @Caller() { hash, principal }: Credential,
  ): Promise<SignInCode> {
    const code = `inqc_${randomSecret()}`;
    const expires_at = new Date(Date.now() + CODE_LIFE_MS);
    await this.database.use(({ manager }) =>
      manager.insert(SignInEntity, {
        hash: hashOf(code),
        kind: 'code',
        key_hash: hash,
        scope: weakerScope(scope, principal.scope),
        expires_at,
      }),
    );
    return { code, expires_at: expires_at.toISOString() };
  }

  @Acts('sign-in/token', {
    summary: 'Exchange a code, sent as the bearer, for a token. It works once',
    returns: SignInToken,
  })
  @Header('Cache-Control', 'no-store')
  async exchange(@Caller() { hash }: Credential): Promise<SignInToken> {
    const token = `inqt_${randomSecret()}`;
    const expires_at = new Date(Date.now() + TOKEN_LIFE_MS);
    const { affected } = await this.database.use(({ manager }) =>
      manager.update(
        SignInEntity,
        { hash, expires_at: MoreThan(new Date()) },
        { hash: hashOf(token), kind: 'token', expires_at },
      ),
    );
    if (affected) return { token, expires_at: expires_at.toISOString() };
    throw unauthorized(
      'That code has been used, or has expired. Make another.',
    );
  }

  @Acts('sign-in/end', {
    summary: 'Withdraw the token that this is sent with. A key stays valid',
    returns: z.object({}),
  })
  async signOut(@Caller() { hash }: Credential): Promise<object> {
    const { affected } = await this.database.use(({ manager }) =>
      manager.delete(SignInEntity, { hash }),
    );
    if (affected) this.credentials.announceWithdrawal();
    return {};
  }
}
