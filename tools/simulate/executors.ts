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
  isOpen,
  type Backoff,
} from '@inquest/rules/attempt';
import { LEASE_MS, simulatedEffects } from './effects';
import type { Files } from './files';
import type { Model } from './model';
import type { World } from './world';

/** Short, so that some runs pause for their model. */
const MAX_WAIT_MS = 10_000;

/** A row of the attempt queue. */
interface Row {
  round: number;
  epoch: number;
  is_leased: boolean;
  takeovers: number;
  rests_until?: number;
}

/** Executors that claim attempts and run the real driver, and that crash or freeze at any step. */
export class Executors {
  readonly bugs: unknown[] = [];
  private readonly queue = new Map<string, Row>();
  private readonly backoffs = new Map<string, Backoff>();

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
    const attempt = this.world.state(attempts, attempt_id);
    const row = this.queue.get(attempt_id);
    return row?.is_leased && row.epoch === attempt.epoch
      ? intervalsAt(attempt, this.world.clock.now)
      : attempt.intervals;
  }

  private project(id: string): void {
    const attempt = this.world.state(attempts, id);
    if (!isOpen(attempt)) this.queue.delete(id);
    else if (!this.queue.has(id))
      this.queue.set(id, {
        round: attempt.round,
        epoch: attempt.epoch,
        is_leased: false,
        takeovers: 0,
      });
    this.world.clock.after(1, () => this.fill());
  }

  private fill(): void {
    for (const [id, row] of this.queue) {
      if (row.is_leased || this.free_slots === 0) continue;
      if ((row.rests_until ?? 0) > this.world.clock.now) continue;
      this.free_slots--;
      row.is_leased = true;
      const claim = {
        round: row.round,
        epoch: ++row.epoch,
        claimed_at: this.world.clock.now,
      };
      this.world.clock.wake(0, () => void this.occupy(id, row, claim));
    }
  }

  private async occupy(id: string, row: Row, claim: SlotClaim): Promise<void> {
    const { world, model, files, backoffs } = this;
    const [leave, abandon] = [new AbortController(), new AbortController()];
    let crash = () => {};
    const crashed = new Promise<void>((resolve) => (crash = resolve));
    const effects = simulatedEffects(
      id,
      { world, model, files, backoffs },
      {
        leave: leave.signal,
        crash,
        freeze: () => this.expireLater(row, claim),
        reportBug: (error) => this.bugs.push(error),
      },
    );
    const driven = driveAttempt(effects, {
      claim,
      lease_ms: LEASE_MS,
      max_wait_ms: MAX_WAIT_MS,
      takeovers: row.takeovers,
      leave: leave.signal,
      abandon: abandon.signal,
      stepAside: (until = 0) => {
        row.rests_until = until;
        world.clock.after(Math.max(0, until - world.clock.now), () =>
          this.fill(),
        );
        leave.abort();
      },
    }).then(
      () => leave.signal.aborted && this.handBack(id, row, claim),
      (error: unknown) => error instanceof Refused || this.bugs.push(error),
    );
    await Promise.race([driven, crashed]);
    this.expireLater(row, claim);
    this.free_slots++;
    this.fill();
  }

  private handBack(id: string, row: Row, { epoch }: SlotClaim): void {
    if (row.epoch !== epoch || this.queue.get(id) !== row) return;
    this.queue.delete(id);
    this.queue.set(id, { ...row, is_leased: false });
  }

  private expireLater(row: Row, { epoch }: SlotClaim): void {
    this.world.clock.after(LEASE_MS, () => {
      if (row.epoch === epoch && row.is_leased) {
        row.is_leased = false;
        row.takeovers++;
      }
      this.fill();
    });
  }
}
