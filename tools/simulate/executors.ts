import {
  attemptStream,
  Refused,
  type Interval,
  type SlotClaim,
} from '@inquest/contracts';
import {
  attempts,
  driveAttempt,
  intervalsAt,
  type Backoff,
} from '@inquest/rules/attempt';
import { LEASE_MS, simulatedEffects, type Surroundings } from './effects';
import type { Queue, Row } from './queue';

/** Executors that claim attempts and run the real driver, and that crash or freeze at any step. */
export class Executors {
  readonly bugs: unknown[] = [];
  private readonly backoffs = new Map<string, Backoff>();
  private readonly max_wait_ms: number;
  private free_slots: number;

  constructor(
    private readonly around: Surroundings,
    private readonly queue: Queue,
  ) {
    const { world } = around;
    this.free_slots = world.dice.pick([1, 2, 6]);
    // Some outages are waited out, and some pause their runs.
    this.max_wait_ms = world.dice.pick([10_000, 60_000]);
    world.watch(attemptStream, () => world.clock.after(1, () => this.fill()));
  }

  intervalsOf(attempt_id: string): Interval[] {
    const { world } = this.around;
    const attempt = world.state(attempts, attempt_id);
    const row = this.queue.rows.get(attempt_id);
    return row?.has_slot && row.epoch === attempt.epoch
      ? intervalsAt(attempt, world.clock.now)
      : attempt.intervals;
  }

  private fill(): void {
    while (this.free_slots > 0) {
      const lease = this.queue.claim();
      if (!lease) return;
      this.free_slots--;
      this.around.world.clock.wake(
        0,
        () => void this.occupy(lease.row, lease.claim),
      );
    }
  }

  private async occupy(row: Row, claim: SlotClaim): Promise<void> {
    const { clock } = this.around.world;
    const [leave, abandon] = [new AbortController(), new AbortController()];
    const stepAside = (until = 0) => {
      row.rests_until = until;
      clock.after(Math.max(0, until - clock.now), () => this.fill());
      leave.abort();
    };
    let crash = () => {};
    const crashed = new Promise<void>((resolve) => (crash = resolve));
    const effects = simulatedEffects(
      row.attempt_id,
      this.around,
      this.backoffs,
      {
        leave: leave.signal,
        stepAside,
        crash,
        freeze: () => this.expireLater(row, claim),
        reportBug: (error) => this.bugs.push(error),
      },
    );
    const driven = driveAttempt(effects, {
      claim,
      lease_ms: LEASE_MS,
      max_wait_ms: this.max_wait_ms,
      takeovers: row.takeovers,
      leave: leave.signal,
      abandon: abandon.signal,
      stepAside,
    }).then(
      () => leave.signal.aborted && this.queue.handBack(row, claim),
      (error: unknown) => error instanceof Refused || this.bugs.push(error),
    );
    await Promise.race([driven, crashed]);
    this.expireLater(row, claim);
    this.free_slots++;
    this.fill();
  }

  private expireLater(row: Row, claim: SlotClaim): void {
    this.around.world.clock.after(LEASE_MS, () => {
      this.queue.expire(row, claim);
      this.fill();
    });
  }
}
