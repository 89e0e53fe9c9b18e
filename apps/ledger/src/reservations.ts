import type {
  Admission,
  InputOf,
  Quota,
  reserveTokens,
} from '@inquest/contracts';
import { Database, quotaFor } from '@inquest/event-store';
import { admissionOf, quotaVerdict } from '@inquest/rules/budget';
import { KeyedMutex, Streams } from '@inquest/service';
import { Injectable } from '@nestjs/common';
import { setTimeout as sleep } from 'node:timers/promises';
import { chargedBudgets } from './charged-budgets';

/** The caller holds a slot meanwhile, which another payer could use. */
const WAIT_FOR_QUOTA_MS = 1000;
const LOOK_EVERY_MS = 50;

type Ask = InputOf<typeof reserveTokens>;

/** Holds each request to its own budget, and to its payer's allowance over all budgets. */
@Injectable()
export class Reservations {
  /** One payer's requests take turns, so each sees the holds of those before it. */
  private readonly payers = new KeyedMutex();

  constructor(
    private readonly streams: Streams,
    private readonly database: Database,
  ) {}

  async reserve(ask: Ask): Promise<Admission> {
    const deadline = performance.now() + WAIT_FOR_QUOTA_MS;
    const quota = await quotaFor(this.database, ask.request_id);
    return quota
      ? this.payers.run(quota.payer, () => this.onceRoom(ask, deadline))
      : this.decide(ask);
  }

  private async onceRoom(ask: Ask, deadline: number): Promise<Admission> {
    for (;;) {
      const quota = await quotaFor(this.database, ask.request_id);
      if (quotaVerdict(quota, ask.tokens) !== 'wait')
        return this.decide(ask, quota);
      if (performance.now() > deadline)
        return { status: 'queued', ask_again: true };
      await sleep(LOOK_EVERY_MS);
    }
  }

  private async decide(
    { budget_id, ...ask }: Ask,
    quota?: Quota,
  ): Promise<Admission> {
    const { state } = await this.streams.execute(chargedBudgets, budget_id, {
      type: 'ReserveTokens',
      ...ask,
      quota,
    });
    return admissionOf(state, ask.request_id);
  }
}
