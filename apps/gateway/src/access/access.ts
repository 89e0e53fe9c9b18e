import { withPrincipal } from '@inquest/access';
import { Refused, type AccessScope, type Principal } from '@inquest/contracts';
import {
  namesIn,
  rightsRefusal,
  takeRequest,
  type Names,
} from '@inquest/rules/access';
import { Environment, numberFrom, OwnershipCheck } from '@inquest/service';
import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { z } from 'zod';

const COUNTED_ACTORS = 50_000;

export const Settings = z.object({
  INQUEST_MAX_REQUESTS_PER_MINUTE: numberFrom(1, 1e9)
    .int()
    .default(60_000)
    .describe('For each key, on each gateway.'),
});

/** The checks that every caller passes, however they were authenticated. */
@Injectable()
export class Access {
  private readonly perMinute: number;
  private readonly buckets = new LRUCache<string, number>({
    max: COUNTED_ACTORS,
  });

  constructor(
    private readonly ownership: OwnershipCheck,
    environment: Environment,
  ) {
    this.perMinute = environment.read(Settings).INQUEST_MAX_REQUESTS_PER_MINUTE;
  }

  /**
   * For a route outside `/v1` that has verified its sender by itself. The work is refused, limited
   * and recorded as if a key with these rights had sent `input` as the body of a POST.
   */
  async actAs<Result>(
    principal: Principal,
    input: object,
    work: () => Promise<Result>,
  ): Promise<Result> {
    this.countRequest(principal.actor);
    await this.authorize(principal, 'write', namesIn(input));
    return withPrincipal(principal, work);
  }

  countRequest(bucket: string): void {
    const full_at = this.buckets.get(bucket) ?? 0;
    const taken = takeRequest(full_at, this.perMinute, performance.now());
    if ('refusal' in taken) throw new Refused(taken.refusal);
    this.buckets.set(bucket, taken.full_at);
  }

  async authorize(
    principal: Principal,
    scope: AccessScope,
    names: Names,
  ): Promise<void> {
    const refusal = rightsRefusal(principal, scope, names);
    if (refusal) throw new Refused(refusal);
    for (const named of names.named)
      await this.ownership.require(principal, named);
  }
}
