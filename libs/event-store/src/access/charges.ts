import { scopeBeforeDot, type BudgetEvent } from '@inquest/contracts';
import type { Projection } from '../append';

/** A payer is forgotten after two days, and a run that was paused for longer still has a listing. */
const CHARGE = `
  INSERT INTO charges (request_id, actor, tokens)
  SELECT request_id, coalesce(payers.actor, listings.actor, 'system'), tokens
  FROM projected, json_to_recordset(row) AS settled (request_id text, budget_id text, tokens bigint)
  LEFT JOIN payers USING (budget_id)
  LEFT JOIN listings ON listings.kind = 'run' AND listings.id = budget_id
  ON CONFLICT (request_id) DO UPDATE SET tokens = excluded.tokens`;

/** Charges each settled request to whoever last started spending from its budget. */
export function chargesFor(events: BudgetEvent[]): Projection | undefined {
  const row = events
    .filter((event) => event.type === 'TokensSettled')
    .map(({ request_id, tokens }) => ({
      request_id,
      budget_id: scopeBeforeDot(request_id),
      tokens,
    }));
  return row.length > 0 ? { row, sql: CHARGE } : undefined;
}
