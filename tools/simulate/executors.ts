import {
  attemptStream,
  type AttemptCommand,
  type Interval,
  type SlotClaim,
} from '@inquest/contracts';
import {
  attempts,
  hasFinalReply,
  honours,
  isOpen,
  nextAction,
  specOf,
  termsOf,
  type Action,
} from '@inquest/rules/attempt';
import { admissionOf, budgets } from '@inquest/rules/budget';
import { transition } from '@inquest/rules/decider';
import type { Process } from './clock';
import type { Files } from './files';
import type { Model } from './model';
import type { World } from './world';

const LEASE_MS = 30_000;

/** A row of the attempt queue. */
interface Row {
  round: number;
  epoch: number;
  is_leased: boolean;
}

/** Thrown inside an agent to end its process where it stands. */
class Crash extends Error {}

/** Thrown by an agent that has waited too long for the ledger, and hands its slot back. */
class StepAside extends Error {}

/** Executors that claim attempts and follow the real agent loop, and that crash or freeze at any step. */
export class Executors {
  private readonly queue = new Map<string, Row>();

  constructor(
    private readonly world: World,
    private readonly model: Model,
    private readonly files: Files,
    private free_slots: number,
  ) {
    world.watchers.push(
      (kind, id) => kind === attemptStream.kind && this.project(id),
    );
  }

  get queued(): number {
    return this.queue.size;
  }

  intervalsOf(attempt_id: string): Interval[] {
    const { claimed, intervals } = this.world.state(attempts, attempt_id);
    const current =
      claimed && this.queue.get(attempt_id)?.is_leased
        ? intervals.at(-1)
        : undefined;
    return current
      ? [...intervals, { from: current.from, to: this.world.clock.now }]
      : intervals;
  }

  private project(id: string): void {
    const attempt = this.world.state(attempts, id);
    if (!isOpen(attempt)) this.queue.delete(id);
    else if (!this.queue.has(id))
      this.queue.set(id, {
        round: attempt.round,
        epoch: attempt.epoch,
        is_leased: false,
      });
    this.world.clock.after(1, () => this.fill());
  }

  private fill(): void {
    for (const [id, row] of this.queue) {
      if (row.is_leased || this.free_slots === 0) continue;
      this.free_slots--;
      row.is_leased = true;
      this.world.clock.spawn(
        this.occupy(id, row, {
          round: row.round,
          epoch: ++row.epoch,
          claimed_at: this.world.clock.now,
        }),
      );
    }
  }

  private *occupy(id: string, row: Row, claim: SlotClaim): Process {
    try {
      yield* this.agent(id, claim, () => this.step(row, claim));
    } catch (error) {
      if (error instanceof StepAside) this.handBack(id, row, claim);
      else if (!(error instanceof Crash)) throw error;
    }
    this.expireLater(row, claim);
    this.free_slots++;
    this.fill();
  }

  private handBack(id: string, row: Row, { epoch }: SlotClaim): void {
    if (row.epoch !== epoch || this.queue.get(id) !== row) return;
    this.queue.delete(id);
    this.queue.set(id, { ...row, is_leased: false });
  }

  /** A moment passes between any two effects, and it may be the process's last or a very long one. */
  private step(row: Row, claim: SlotClaim): number {
    const { dice, weather } = this.world;
    if (dice.chance(weather.crash_executor)) throw new Crash();
    if (!dice.chance(weather.freeze_executor)) return dice.between(0, 5);
    this.expireLater(row, claim);
    // Often it thaws just as the next owner gets going.
    return (
      LEASE_MS + dice.pick([dice.between(-5, 30), dice.between(0, LEASE_MS)])
    );
  }

  private expireLater(row: Row, { epoch }: SlotClaim): void {
    this.world.clock.after(LEASE_MS, () => {
      if (row.epoch === epoch) row.is_leased = false;
      this.fill();
    });
  }

  /** The executor's protocol: what it only notes, what it saves, and in which order. */
  private *agent(id: string, claim: SlotClaim, step: () => number): Process {
    const { world, files } = this;
    let attempt = world.state(attempts, id);
    let unsaved: AttemptCommand[] = [];
    const note = (command: AttemptCommand) => {
      const next = transition(attempts, attempt, [command], world.clock.now);
      if ('refusal' in next) throw new Crash();
      attempt = next.state;
      unsaved.push(command);
    };
    function* save(): Process {
      // An append whose answer is lost is made again.
      do {
        yield step();
        if (world.execute(attempts, id, ...unsaved)) throw new Crash();
      } while (world.dice.chance(world.weather.crash_handler));
      [attempt, unsaved] = [world.state(attempts, id), []];
    }
    const request = function* (
      model: Model,
      action: Extract<Action, { type: 'request' }>,
    ): Process {
      const { request_id, estimate_tokens, hurried } = action;
      const { budget_id } = specOf(attempt);
      const admission = () =>
        admissionOf(world.state(budgets, budget_id), request_id);
      world.execute(budgets, budget_id, {
        type: 'ReserveTokens',
        request_id,
        tokens: estimate_tokens,
        terms: termsOf(attempt).budget,
      });
      for (
        let waited_ms = 0;
        admission().status === 'queued';
        waited_ms += 1000
      ) {
        if (waited_ms >= LEASE_MS) {
          yield* save();
          throw new StepAside();
        }
        yield 1000;
      }
      const granted = admission();
      if (granted.status === 'refused')
        return note({
          type: 'RecordShortfall',
          claim,
          shortfall: granted.shortfall,
        });
      if (granted.status !== 'held') throw new Crash();
      if (granted.tokens < estimate_tokens) {
        return note({
          type: 'RecordShortfall',
          claim,
          shortfall: { limit: 'max_tokens', available_tokens: granted.tokens },
        });
      }
      note({
        type: 'SendRequest',
        claim,
        request_id,
        estimate_tokens,
        hurried,
      });
      yield* save();
      yield step();
      const outcome = model.answer(request_id, action.request, estimate_tokens);
      yield world.dice.between(100, 8000);
      note({ type: 'RecordOutcome', claim, request_id, outcome });
      if (!hasFinalReply(attempt)) yield* save();
    };

    const isTakeover = attempt.claimed;
    note({ type: 'ClaimAttempt', claim });
    if (isTakeover) yield* save();
    while (honours(attempt, claim)) {
      yield step();
      const action = nextAction(attempt, world.clock.now);
      if (action.type === 'request') yield* request(this.model, action);
      if (action.type === 'wait') yield action.duration_ms;
      if (action.type === 'rank')
        note({
          type: 'RecordPassages',
          claim,
          ...files.handOver(action.limit),
        });
      if (action.type === 'run_tools')
        note({
          type: 'RecordToolResults',
          claim,
          results: action.calls.map((call) => files.runTool(call)),
        });
      if (action.type === 'finish')
        note({ type: 'FinishRound', claim, outcome: action.outcome });
      if (action.type === 'recheck')
        note({
          type: 'FinishRound',
          claim,
          outcome: {
            ...action.outcome,
            rechecked: files.check(action.citations),
          },
        });
    }
    yield* save();
  }
}
