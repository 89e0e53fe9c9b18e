import {
  scopeBeforeDot,
  type BudgetEvent,
  type Quota,
} from '@inquest/contracts';
import { startOfDay } from '@inquest/rules/access';
import type { Projection } from '../append-change';
import type { Sql } from '../database';

/** Tokens count for the day on which they settle. An end that costs nothing only lifts a hold. */
const CHARGE = `
  INSERT INTO charges AS old (request_id, actor, tokens, held)
  SELECT request_id, payer_of(request_id), tokens, held
  FROM projected, json_to_recordset(row) AS change (request_id text, tokens bigint, held bigint)
  WHERE tokens > 0 OR held > 0 OR EXISTS (SELECT FROM charges WHERE request_id = change.request_id)
  ON CONFLICT (request_id) DO UPDATE
  SET tokens = excluded.tokens, held = excluded.held, at = CASE WHEN old.tokens = 0 THEN now() ELSE old.at END`;

function chargeFor(event: BudgetEvent) {
  const { request_id } = event;
  switch (event.type) {
    case 'TokensReserved':
    case 'ReservationQueued':
      return event.quota ? { request_id, tokens: 0, held: event.tokens } : [];
    case 'TokensSettled':
      return { request_id, tokens: event.tokens };
    case 'ReservationRefused':
    case 'TokensReleased':
      return { request_id, tokens: 0 };
  }
}

/** Keeps what each payer has spent and holds, over all their budgets. */
export function chargesFor(events: BudgetEvent[]): Projection | undefined {
  const row = events.flatMap(chargeFor);
  return row.length > 0 ? { row, sql: CHARGE } : undefined;
}

/**
 * Where the request's payer stands, if they have an allowance. None for a request that holds its
 * share already. Nothing will end a hold of what was deleted, so it does not count.
 */
export async function quotaFor(
  sql: Sql,
  request_id: string,
): Promise<Quota | undefined> {
  const read_at = Date.now();
  const [row] = await sql.query<Omit<Quota, 'read_at'>>(
    `SELECT actor AS payer, daily_tokens,
            (SELECT coalesce(sum(tokens), 0)::float8 FROM charges WHERE actor = payers.actor AND at >= $3) AS spent,
            (SELECT coalesce(sum(held), 0)::float8 FROM charges WHERE actor = payers.actor AND held IS NOT NULL
             AND NOT EXISTS (SELECT FROM deletions WHERE scope = split_part(request_id, '.', 1))) AS held
     FROM payers WHERE budget_id = $1 AND daily_tokens IS NOT NULL
       AND NOT EXISTS (SELECT FROM charges WHERE request_id = $2 AND held IS NOT NULL)`,
    [scopeBeforeDot(request_id), request_id, new Date(startOfDay(read_at))],
  );
  return row && { ...row, read_at };
}
