import { OFFLINE_MODEL, type SlotClaim } from '@inquest/contracts';
import { Database } from '@inquest/event-store';
import { present } from '@inquest/prelude';
import { Injectable } from '@nestjs/common';
import { ExecutorSettings } from '../settings';

/** An `offline` attempt takes moments and no model, so it has slots of its own. */
export const POOLS = ['models', 'offline'] as const;
export type Pool = (typeof POOLS)[number];

const POOL = `CASE WHEN lane LIKE '%/${OFFLINE_MODEL}' THEN 'offline' ELSE 'models' END`;

export interface Lease extends SlotClaim {
  attempt_id: string;
  /** Attempts in one lane share a connection, and so its limit. */
  lane: string;
  lane_slots: number | null;
  pool: Pool;
  traceparent: string;
  /** Since its round was asked for. */
  queued_seconds: number;
  others_wait: boolean;
  /** How many executors have let their lease on this round run out. */
  takeovers: number;
}

interface Backlog {
  attempts: number;
  oldest_seconds: number;
}

/** Leases are columns on the database's clock, never events. Expiry only permits a takeover. */
@Injectable()
export class AttemptQueue {
  constructor(
    private readonly database: Database,
    private readonly settings: ExecutorSettings,
  ) {}

  /**
   * Takes the first attempt of `waitingLine`, and sends the others of its run to the back.
   * Just after the database restarts nothing is taken over: no owner could renew while it was down.
   */
  async claim(
    pools: Pool[],
    except: { lanes: string[]; attempt_ids: string[] },
  ): Promise<Lease | undefined> {
    const [row] = await this.database.query<Omit<Lease, 'claimed_at'>>(
      `WITH held AS (
         SELECT payer, count(*) AS slots FROM attempt_queue WHERE lease_until >= now() GROUP BY payer
       ), picked AS (
         SELECT attempt_id, budget_id, payer FROM attempt_queue
         WHERE ${POOL} = ANY($4) AND lane <> ALL($2) AND attempt_id <> ALL($3) AND queued_at <= now()
           AND (lease_until IS NULL OR overdue_since + $1::interval / 2 < now()
                AND greatest(lease_until, pg_postmaster_start_time() + $1::interval) < now())
         ORDER BY ((SELECT jsonb_object_agg(payer, slots) FROM held) ->> payer)::int NULLS FIRST,
                  (SELECT served_at FROM queue_turns WHERE payer = attempt_queue.payer) NULLS FIRST,
                  turn_at, queued_at
         LIMIT 1 FOR UPDATE SKIP LOCKED
       ), served AS (
         INSERT INTO queue_turns SELECT payer, now() FROM picked
         ON CONFLICT (payer) DO UPDATE SET served_at = excluded.served_at
       ), sent_back AS (
         UPDATE attempt_queue SET turn_at = now()
         WHERE attempt_id IN (
           SELECT other.attempt_id FROM attempt_queue other JOIN picked USING (budget_id)
           WHERE other.attempt_id <> picked.attempt_id AND other.lease_until IS NULL FOR UPDATE OF other SKIP LOCKED)
       )
       UPDATE attempt_queue SET epoch = epoch + 1, lease_until = now() + $1::interval, overdue_since = NULL,
                                takeovers = takeovers + (lease_until IS NOT NULL)::int
       WHERE attempt_id = (SELECT attempt_id FROM picked)
       RETURNING attempt_id, lane, lane_slots, ${POOL} AS pool, round, epoch, takeovers, traceparent,
                 extract(epoch FROM now() - queued_at)::float8 AS queued_seconds,
                 EXISTS (SELECT FROM attempt_queue other WHERE other.attempt_id <> attempt_queue.attempt_id
                         AND (other.lease_until IS NULL OR other.lease_until < now())) AS others_wait`,
      [this.duration, except.lanes, except.attempt_ids, pools],
    );
    return row && { ...row, claimed_at: Date.now() };
  }

  /**
   * Notes the leases whose renewal is overdue. None is taken over until half a lease after that. So
   * an owner gets its chance after any time in which the database took no writes, and keeps its reply.
   */
  async markOverdue(): Promise<void> {
    await this.database.query(
      `UPDATE attempt_queue SET overdue_since = clock_timestamp() WHERE attempt_id IN (
         SELECT attempt_id FROM attempt_queue
         WHERE overdue_since IS NULL AND lease_until < now() + $1::interval / 2 FOR UPDATE SKIP LOCKED)`,
      [this.duration],
    );
  }

  /** Returns the leases that are no longer ours: their rounds were ended or taken over. */
  async renew(leases: Lease[]): Promise<Lease[]> {
    const renewed = await this.database.query<{ attempt_id: string }>(
      `UPDATE attempt_queue SET lease_until = now() + $2::interval, overdue_since = NULL
       WHERE (attempt_id, round, epoch) IN
         (SELECT * FROM json_to_recordset($1) AS lease (attempt_id text, round int, epoch int))
       RETURNING attempt_id`,
      [JSON.stringify(leases), this.duration],
    );
    const ours = new Set(renewed.map(({ attempt_id }) => attempt_id));
    return leases.filter(({ attempt_id }) => !ours.has(attempt_id));
  }

  /** Puts the attempt at the back of the line after `rest_ms`, for any executor, without waiting out its lease. */
  async handBack(
    { attempt_id, round, epoch }: Lease,
    rest_ms: number,
  ): Promise<void> {
    await this.database.query(
      `UPDATE attempt_queue SET lease_until = NULL, overdue_since = NULL, turn_at = now(), queued_at = now() + $4::interval
       WHERE (attempt_id, round, epoch) = ($1, $2, $3)`,
      [attempt_id, round, epoch, `${rest_ms} ms`],
    );
  }

  async liveEpochs(attempt_ids: string[]): Promise<Map<string, number>> {
    const rows = await this.database.query<{
      attempt_id: string;
      epoch: number;
    }>(
      'SELECT attempt_id, epoch FROM attempt_queue WHERE attempt_id = ANY($1) AND lease_until > now()',
      [attempt_ids],
    );
    return new Map(rows.map(({ attempt_id, epoch }) => [attempt_id, epoch]));
  }

  /** The attempts that nobody is working on. One whose lease ran out has waited since then. */
  async backlog(): Promise<Backlog> {
    const [row] = await this.database.query<Backlog>(
      `SELECT count(*)::int AS attempts,
              coalesce(extract(epoch FROM now() - min(coalesce(lease_until, queued_at))), 0)::float8 AS oldest_seconds
       FROM attempt_queue WHERE queued_at <= now() AND (lease_until IS NULL OR lease_until < now())`,
    );
    return present(row, 'the row of an aggregate');
  }

  private get duration(): string {
    return `${this.settings.lease_ms} ms`;
  }
}
