import { currentIdentity, withPrincipal } from '@inquest/access';
import { Refused } from '@inquest/contracts';
import { credentialRefusal, namesOf, scopeFor } from '@inquest/rules/access';
import {
  CanActivate,
  createParamDecorator,
  Injectable,
  type ExecutionContext,
} from '@nestjs/common';
import type { Request, RequestHandler, Response } from 'express';
import { isStop } from '../http/stops';
import { Access } from './access';
import { Credentials, TRUSTED_FOR_MS, type Credential } from './credentials';
import { bearerOf, hashOf } from './secrets';

const API_PREFIX = '/v1';

const admitted = new WeakMap<Request, Credential>();

export const unauthorized = (message: string) =>
  new Refused({ code: 'unauthorized', message });

function credentialOf(context: ExecutionContext): Credential {
  const credential = admitted.get(context.switchToHttp().getRequest());
  if (credential) return credential;
  throw unauthorized('This request was not authenticated.');
}

/** The credential that the request came with. */
export const Caller = createParamDecorator((_, context) =>
  credentialOf(context),
);

/** Stands before every route under `/v1`, so that no controller checks anything itself. */
@Injectable()
export class Gate implements CanActivate {
  constructor(
    private readonly credentials: Credentials,
    private readonly access: Access,
  ) {}

  /** Admits a caller before their body is read, and makes them the actor of all that they cause. */
  readonly authenticate: RequestHandler = async (request, response, next) => {
    const secret = bearerOf(request);
    if (!secret)
      throw unauthorized('Send an API key as "Authorization: Bearer KEY".');
    const credential = await this.credentials.find(hashOf(secret));
    if (!credential)
      throw unauthorized(
        'That API key is not valid. It may be mistyped, revoked or expired.',
      );
    admitted.set(request, credential);
    this.endWith(credential, response);
    withPrincipal(credential.principal, next);
  };

  /** A caller's stops have a rate of their own, which nothing else uses up. */
  readonly limitRate: RequestHandler = (request, _response, next) => {
    const { actor } = currentIdentity();
    this.access.countRequest(isStop(request) ? `stops of ${actor}` : actor);
    next();
  };

  /** Judges the route that matched, not the URL, so no spelling of a path gets past. */
  async canActivate(context: ExecutionContext): Promise<boolean> {
    const request = context.switchToHttp().getRequest<Request>();
    const { path } = request.route as { path: string };
    if (!path.startsWith(API_PREFIX)) return true;
    const { kind, principal } = credentialOf(context);
    const asked = {
      method: request.method === 'HEAD' ? 'GET' : request.method,
      route: path.slice(API_PREFIX.length),
      params: request.params,
      input: [request.query, request.body],
    };
    const refusal = credentialRefusal(kind, asked);
    if (refusal) throw new Refused(refusal);
    await this.access.authorize(principal, scopeFor(asked), namesOf(asked));
    return true;
  }

  /** A live feed or a long wait must not outlast its key. An outage is no reason to cut one. */
  private endWith({ hash }: Credential, response: Response): void {
    if (response.closed) return;
    const timer = setInterval(() => {
      this.credentials.find(hash).then(
        (still) => still ?? response.destroy(),
        () => undefined,
      );
    }, TRUSTED_FOR_MS);
    response.once('close', () => clearInterval(timer));
  }
}
