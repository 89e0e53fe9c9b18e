import { SYSTEM, withIdentity } from '@inquest/access';
import { Bus } from '@inquest/bus';
import { isOutage } from '@inquest/contracts';
import { sum } from '@inquest/prelude';
import { ServiceContext } from '@inquest/service';
import { withTrace } from '@inquest/telemetry';
import {
  BeforeApplicationShutdown,
  Injectable,
  OnApplicationBootstrap,
} from '@nestjs/common';
import { ExecutorSettings } from '../settings';
import { traceOf } from '../telemetry/attempt-telemetry';
import { Agents } from './agents';
import { AttemptQueue, POOLS, type Lease, type Pool } from './queue';

const QUEUED = 'attempt-queued';
const CANCELLED = 'attempt-cancelled';
/** For lost notices and expired leases. Nothing on the normal path waits for it. */
const LOOK_EVERY_MS = 1000;

interface Occupant {
  lease: Lease;
  /** Stop at the next safe point, with any request in flight finished and saved. */
  leave: AbortController;
  /** Stop now: the round is no longer this executor's. */
  abandon: AbortController;
  done: Promise<void>;
}

/** Keeps this executor's slots filled from the queue, and their leases alive. */
@Injectable()
export class Slots
  implements OnApplicationBootstrap, BeforeApplicationShutdown
{
  private readonly occupants = new Map<string, Occupant>();
  private readonly drained = new AbortController();
  private filling = Promise.resolve();
  private isFillDue = false;
  /** False only while the queue is known to be empty. Whatever joins it is announced. */
  private mayHaveBacklog = true;

  constructor(
    private readonly context: ServiceContext,
    private readonly settings: ExecutorSettings,
    private readonly queue: AttemptQueue,
    private readonly agents: Agents,
    private readonly bus: Bus,
  ) {}

  onApplicationBootstrap(): void {
    this.bus.listen(QUEUED, () => void this.fill());
    this.bus.listen(CANCELLED, (attempt_id) =>
      this.evict(this.occupants.get(attempt_id)),
    );
    void this.context.repeat('Looking for attempts', LOOK_EVERY_MS, () =>
      this.fill(),
    );
    void this.context.repeat(
      'Marking overdue leases',
      Math.min(LOOK_EVERY_MS, this.settings.lease_ms / 6),
      () => this.queue.markOverdue(),
    );
    void this.context.repeat(
      'Renewing leases',
      this.settings.lease_ms / 3,
      () => this.renew(),
      this.drained.signal,
    );
  }

  /** Lets requests in flight finish, so that a deploy pauses nothing. */
  async beforeApplicationShutdown(): Promise<void> {
    await this.filling;
    const occupants = [...this.occupants.values()];
    for (const { leave } of occupants) leave.abort();
    await Promise.all(occupants.map(({ done }) => done));
    this.drained.abort();
  }

  get busy(): number {
    return this.busyIn('models');
  }

  announceQueued(): void {
    this.bus.notify(QUEUED);
  }

  announceCancelled(attempt_id: string): void {
    this.bus.notify(CANCELLED, attempt_id);
  }

  /** One pass at a time, and one more after it if anything happened meanwhile. */
  private fill(): Promise<void> {
    if (this.isFillDue) return this.filling;
    this.isFillDue = true;
    return (this.filling = this.filling
      .then(() => this.claimWhileFree())
      .catch((error: unknown) => this.report(error)));
  }

  private async claimWhileFree(): Promise<void> {
    this.isFillDue = false;
    this.mayHaveBacklog = true;
    while (this.mayHaveBacklog && !this.context.stopping.aborted) {
      const pools = POOLS.filter(
        (pool) => this.busyIn(pool) < this.settings.slots,
      );
      if (pools.length === 0) return;
      const lease = await this.queue.claim(pools, {
        lanes: this.fullLanes(),
        attempt_ids: [...this.occupants.keys()],
      });
      if (!lease) return;
      this.mayHaveBacklog = lease.others_wait;
      const [leave, abandon] = [new AbortController(), new AbortController()];
      const work = () => this.occupy(lease, leave, abandon.signal);
      const done = withIdentity(SYSTEM, () => withTrace(traceOf(lease), work));
      this.occupants.set(lease.attempt_id, { lease, leave, abandon, done });
    }
  }

  private async occupy(
    lease: Lease,
    leave: AbortController,
    abandon: AbortSignal,
  ): Promise<void> {
    let rests_until = 0;
    const stepAside = (until = 0) => {
      rests_until = until;
      leave.abort();
    };
    try {
      await this.agents.run(lease, { leave: leave.signal, abandon, stepAside });
      if (leave.signal.aborted && !abandon.aborted)
        await this.handBack(lease, Math.max(0, rests_until - Date.now()));
    } catch (error) {
      // The lease runs out, and whoever takes over goes on from the journal.
      this.report(error);
    }
    this.occupants.delete(lease.attempt_id);
    if (this.mayHaveBacklog) void this.fill();
  }

  private busyIn(pool: Pool): number {
    return sum([...this.occupants.values()], ({ lease }) =>
      Number(lease.pool === pool),
    );
  }

  private async handBack(lease: Lease, rest_ms: number): Promise<void> {
    await this.queue.handBack(lease, rest_ms);
    if (rest_ms === 0) this.announceQueued();
    else setTimeout(() => this.announceQueued(), rest_ms).unref();
  }

  private fullLanes(): string[] {
    const free = new Map<string, number>();
    for (const { lease } of this.occupants.values()) {
      if (lease.lane_slots !== null)
        free.set(lease.lane, (free.get(lease.lane) ?? lease.lane_slots) - 1);
    }
    return [...free].filter(([, slots]) => slots <= 0).map(([lane]) => lane);
  }

  private async renew(): Promise<void> {
    const occupants = [...this.occupants.values()];
    if (occupants.length === 0) return;
    const lost = await this.queue.renew(occupants.map(({ lease }) => lease));
    for (const occupant of occupants)
      if (lost.includes(occupant.lease)) this.evict(occupant);
  }

  private evict(occupant: Occupant | undefined): void {
    occupant?.abandon.abort();
    occupant?.leave.abort();
  }

  private report(error: unknown): void {
    this.context.log[isOutage(error) ? 'debug' : 'error'](
      { err: error },
      'Work on an attempt stopped',
    );
  }
}
