import { Refused, type Interval } from '@inquest/contracts';
import {
  attempts,
  specOf,
  termsOf,
  type Effects,
} from '@inquest/rules/attempt';
import { admissionOf, budgets } from '@inquest/rules/budget';
import type { Files } from './files';
import type { Ledger } from './ledger';
import type { Model } from './model';
import type { World } from './world';

export const LEASE_MS = 30_000;
const LEDGER_POLL_MS = 1000;

export interface Surroundings {
  world: World;
  model: Model;
  files: Files;
  ledger: Ledger;
}

/** What can befall the process that drives an attempt. */
interface Fate {
  leave: AbortSignal;
  stepAside(): void;
  crash(): void;
  freeze(): void;
  reportBug(this: void, error: unknown): void;
}

/** The driver's effects in the simulated world. */
export function simulatedEffects(
  attempt_id: string,
  { world, model, files, ledger }: Surroundings,
  backoffs: Effects['backoffs'],
  fate: Fate,
): Effects {
  const { clock, dice, weather } = world;
  const sleep = (duration_ms: number) =>
    new Promise<void>((resolve) => clock.wake(duration_ms, resolve));

  const stalls: Interval[] = [];

  /** A moment passes before each effect, and it may be the process's last or a very long one. */
  async function step<Result>(effect: () => Result): Promise<Result> {
    if (dice.chance(weather.crash_executor))
      await new Promise(() => fate.crash());
    if (dice.chance(weather.freeze_executor)) {
      fate.freeze();
      const from = clock.now;
      // Often it thaws just as the next owner gets going.
      await sleep(
        LEASE_MS + dice.pick([dice.between(-5, 30), dice.between(0, LEASE_MS)]),
      );
      stalls.push({ from, to: clock.now });
    } else await sleep(dice.between(0, 5));
    return effect();
  }

  return {
    now: () => clock.now,
    after: (delay_ms, act) => clock.wake(delay_ms, act),
    stalls: () => stalls,
    backoffs,
    load: () => step(() => world.state(attempts, attempt_id)),
    append: (commands) =>
      step(() => {
        const refusal = world.execute(attempts, attempt_id, ...commands);
        if (refusal) throw new Refused(refusal);
        if (dice.chance(weather.crash_handler))
          throw new Refused({
            code: 'unavailable',
            message: 'The append was made, and its answer lost.',
          });
        return world.state(attempts, attempt_id);
      }),
    toolsFor: () => files.tools,
    handOver: (_workspace, _query, limit) => step(() => files.handOver(limit)),
    runTool: (_workspace, call) => step(() => files.runTool(call)),
    recheck: (_workspace, citations) => step(() => files.check(citations)),
    async reserve(attempt, { request_id, estimate_tokens: tokens }, onQueued) {
      const { budget_id } = specOf(attempt);
      const terms = termsOf(attempt).budget;
      const admission = () =>
        admissionOf(world.state(budgets, budget_id), request_id);
      const answer = await step(() =>
        ledger.reserve({ budget_id, request_id, tokens, terms }),
      );
      if (answer.status !== 'queued') return answer;
      if (answer.ask_again) {
        await sleep(LEDGER_POLL_MS);
        fate.stepAside();
        return answer;
      }
      onQueued();
      while (admission().status === 'queued' && !fate.leave.aborted)
        await sleep(LEDGER_POLL_MS);
      return admission();
    },
    async send(_attempt, { request_id, request, estimate_tokens }) {
      const outcome = await step(() =>
        model.answer(request_id, request, estimate_tokens),
      );
      await sleep(dice.between(100, 8000));
      return outcome;
    },
    reportBug: fate.reportBug,
  };
}
