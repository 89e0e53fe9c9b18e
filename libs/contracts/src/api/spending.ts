import { z } from 'zod';
import { Spend } from '../attempt/spec';
import { TaskName } from '../run/graph';
import { ROLES } from '../run/limits';
import { BudgetSummary } from './runs';

export const ReservationView = z
  .object({
    request_id: z.string(),
    status: z.enum(['queued', 'held', 'refused', 'settled', 'released']),
    reserved_tokens: z.int(),
    charged_tokens: z.int(),
    estimated: z
      .boolean()
      .meta({ description: 'No provider confirmed the charge.' }),
  })
  .meta({ id: 'Reservation' });
export type ReservationView = z.infer<typeof ReservationView>;

export const BudgetView = BudgetSummary.extend({
  reservations: z.array(ReservationView),
});
export type BudgetView = z.infer<typeof BudgetView>;

export const AttemptView = z
  .object({
    id: z.string(),
    job_id: z.string().meta({ example: 'J1' }),
    node_id: z.string(),
    role: z.enum(ROLES),
    task: TaskName,
    model: z.string(),
    status: z.enum([
      'queued',
      'running',
      'replied',
      'faulted',
      'over_budget',
      'unknown',
      'broken',
      'cancelled',
    ]),
    rounds: z
      .int()
      .meta({ description: 'One, plus one for each repair or resumption.' }),
    epoch: z.int(),
    spend: Spend,
    active_seconds: z.number(),
    tool_calls: z.array(z.object({ name: z.string(), input: z.unknown() })),
    artifact_ids: z.array(z.string()),
    reply: z.string().nullable(),
    fault: z.string().nullable(),
  })
  .meta({ id: 'Attempt' });
export type AttemptView = z.infer<typeof AttemptView>;
