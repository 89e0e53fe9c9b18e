import { currentPrincipal } from '@inquest/access';
import { Refused, type Principal } from '@inquest/contracts';
import { Database } from '@inquest/event-store';
import {
  allowanceRefusal,
  startIn,
  startOfDay,
  tooManyRuns,
  type Change,
  type Start,
} from '@inquest/rules/access';
import { Injectable } from '@nestjs/common';
import { z } from 'zod';
import { Disk } from '../disk';
import { Environment, numberFrom } from '../settings';

export const QuotaSettings = z.object({
  INQUEST_MAX_UNFINISHED_RUNS: numberFrom(1, 1e9)
    .int()
    .default(1000)
    .describe('For each key. Paused runs count.'),
});

/** A caller's limits on what they start, whichever route they came by. */
@Injectable()
export class Quotas {
  private readonly maxRuns: number;

  constructor(
    private readonly database: Database,
    private readonly disk: Disk,
    environment: Environment,
  ) {
    this.maxRuns = environment.read(QuotaSettings).INQUEST_MAX_UNFINISHED_RUNS;
  }

  /** If the change starts a run or a step, refuses it past a limit or on a full disk, or makes the caller its payer. */
  async admit(change: Change): Promise<void> {
    const principal = currentPrincipal();
    const start = principal && startIn(change);
    if (!start) return;
    await this.disk.requireRoom();
    await this.requireAllowance(principal);
    if (!(await this.recordPayer(principal, start)))
      throw new Refused(tooManyRuns(principal.actor, this.maxRuns));
  }

  async tokensToday(actor: string): Promise<number> {
    const [row] = await this.database.query<{ tokens: number | null }>(
      'SELECT sum(tokens)::float8 AS tokens FROM charges WHERE actor = $1 AND at >= $2',
      [actor, new Date(startOfDay(Date.now()))],
    );
    return row?.tokens ?? 0;
  }

  private async requireAllowance(principal: Principal): Promise<void> {
    if (principal.daily_tokens === null) return;
    const used = await this.tokensToday(principal.actor);
    const refusal = allowanceRefusal(principal, used, Date.now());
    if (refusal) throw new Refused(refusal);
  }

  private async recordPayer(
    { actor, daily_tokens }: Principal,
    start: Start,
  ): Promise<boolean> {
    const [row] = await this.database.query<{ is_recorded: boolean }>(
      'SELECT record_payer($1, $2, $3, $4, $5) AS is_recorded',
      [start.budget_id, actor, start.adds_run, this.maxRuns, daily_tokens],
    );
    return row?.is_recorded ?? false;
  }
}
