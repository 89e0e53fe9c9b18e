import {
  budgetStream,
  scopeBeforeDot,
  type Admission,
  type BudgetEvent,
  type Dated,
  type InputOf,
  type Quota,
  type reserveTokens,
} from '@inquest/contracts';
import { present, sum } from '@inquest/prelude';
import { startOfDay } from '@inquest/rules/access';
import { admissionOf, budgets, quotaVerdict } from '@inquest/rules/budget';
import type { Key, Start } from './callers';
import type { World } from './world';

/** A row of the `charges` table. */
interface Charge {
  key: Key;
  tokens: number;
  held?: number;
  at: number;
}

/** Stands in for the ledger service's tables: who pays for each run, and what they have spent and hold. */
export class Ledger {
  private readonly payers: Map<string, Key>;
  private readonly charges = new Map<string, Charge>();

  constructor(
    private readonly world: World,
    starts: Start[],
  ) {
    this.payers = new Map(starts.map(({ run_id, key }) => [run_id, key]));
    world.watch(budgetStream, (_id, events) => {
      for (const event of events) this.project(event);
    });
  }

  payerOf(part_id: string): Key {
    return present(this.payers.get(scopeBeforeDot(part_id)), 'the payer');
  }

  reserve({ budget_id, ...ask }: InputOf<typeof reserveTokens>): Admission {
    const quota = this.quotaFor(ask.request_id);
    this.world.execute(budgets, budget_id, {
      type: 'ReserveTokens',
      ...ask,
      quota,
    });
    return quotaVerdict(quota, ask.tokens) === 'wait'
      ? { status: 'queued', ask_again: true }
      : admissionOf(this.world.state(budgets, budget_id), ask.request_id);
  }

  quotaFor(request_id: string): Quota | undefined {
    const key = this.payerOf(request_id);
    const { id: payer, daily_tokens } = key;
    const holdsItsShare = this.charges.get(request_id)?.held !== undefined;
    if (daily_tokens === undefined || holdsItsShare) return undefined;
    const read_at = this.world.clock.now;
    const own = [...this.charges.values()].filter(
      (charge) => charge.key === key,
    );
    return {
      payer,
      daily_tokens,
      spent: sum(own, ({ tokens, at }) =>
        at >= startOfDay(read_at) ? tokens : 0,
      ),
      held: sum(own, ({ held }) => held ?? 0),
      read_at,
    };
  }

  private project(event: Dated<BudgetEvent>): void {
    const isAdmission =
      event.type === 'TokensReserved' || event.type === 'ReservationQueued';
    if (isAdmission && !event.quota) return;
    const old = this.charges.get(event.request_id);
    this.charges.set(event.request_id, {
      key: this.payerOf(event.request_id),
      tokens: event.type === 'TokensSettled' ? event.tokens : 0,
      held: isAdmission ? event.tokens : undefined,
      at: old?.tokens ? old.at : event.at,
    });
  }
}
