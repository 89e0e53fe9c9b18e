import { scopeBeforeDot, type BudgetEvent } from '@inquest/contracts';
import type { Projection } from '../append-change';

/** A payer is forgotten after two days, and a run that was paused for longer still has a listing. */
const CHARGE = `
  INSERT INTO charges (request_id, actor, tokens)
  SELECT request_id,
         coalesce((SELECT actor FROM payers WHERE budget_id = settled.budget_id),
                  (SELECT actor FROM listings WHERE kind = 'run' AND id = settled.budget_id), 'system'),
         tokens
  FROM projected, json_to_recordset(row) AS settled (request_id text, budget_id text, tokens bigint)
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
