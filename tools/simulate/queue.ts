import { attemptStream, type SlotClaim } from '@inquest/contracts';
import { waitingLine, type InQueue } from '@inquest/rules/access';
import { attempts, isOpen, queueEntry } from '@inquest/rules/attempt';
import type { Grant } from './fairness';
import type { Ledger } from './ledger';
import type { World } from './world';

/** A row of the attempt queue. `has_slot` lasts as long as its lease, which can outlive its executor. */
export interface Row extends InQueue {
  attempt_id: string;
  round: number;
  epoch: number;
  takeovers: number;
  is_overdue: boolean;
  rests_until: number;
}

/** Stands in for the queue's tables. Whose turn it is, the real rule decides. */
export class Queue {
  readonly rows = new Map<string, Row>();
  readonly grants: Grant[] = [];
  private readonly served_at = new Map<string, number>();
  /** The database's clock is too fine for two changes to share a time. */
  private ticks = 0;

  constructor(
    private readonly world: World,
    private readonly ledger: Ledger,
  ) {
    world.watch(attemptStream, (id) => this.project(id));
  }

  first(rows: Row[]): Row | undefined {
    return waitingLine(rows)[0];
  }

  /** Leases the first attempt in line, and sends the others of its run to the back. */
  claim(): { row: Row; claim: SlotClaim } | undefined {
    const { now } = this.world.clock;
    const rows = [...this.rows.values()];
    const waiting = rows.filter(
      (row) => !row.has_slot && row.rests_until <= now,
    );
    if (waiting.length === 0) return undefined;
    const holding = rows.filter(({ has_slot }) => has_slot);
    for (const row of waiting)
      row.served_at = this.served_at.get(row.payer) ?? 0;
    const row = this.first([...waiting, ...holding]);
    if (!row) return undefined;
    this.grants.push({
      to: row,
      is_takeover: row.is_overdue,
      waiting: waiting.map((each) => ({ ...each })),
      holding,
    });

    this.served_at.set(row.payer, ++this.ticks);
    for (const other of rows) {
      const isIdle = other !== row && !other.has_slot && !other.is_overdue;
      if (isIdle && other.budget_id === row.budget_id)
        other.turn_at = this.ticks;
    }
    if (row.is_overdue) row.takeovers++;
    row.is_overdue = false;
    row.has_slot = true;
    return {
      row,
      claim: { round: row.round, epoch: ++row.epoch, claimed_at: now },
    };
  }

  handBack(row: Row, { epoch }: SlotClaim): void {
    if (row.epoch !== epoch) return;
    row.has_slot = row.is_overdue = false;
    row.turn_at = row.queued_at = ++this.ticks;
  }

  expire(row: Row, { epoch }: SlotClaim): void {
    if (row.epoch !== epoch || !row.has_slot) return;
    row.has_slot = false;
    row.is_overdue = true;
  }

  private project(id: string): void {
    const attempt = this.world.state(attempts, id);
    if (!isOpen(attempt)) this.rows.delete(id);
    else if (!this.rows.has(id))
      this.rows.set(id, {
        ...queueEntry(attempt),
        payer: this.ledger.payerOf(id).id,
        has_slot: false,
        served_at: 0,
        turn_at: ++this.ticks,
        queued_at: this.ticks,
        takeovers: 0,
        is_overdue: false,
        rests_until: 0,
      });
  }
}
