import { z } from 'zod';

/** The promises that the event log can prove kept or broken. */
export const Guarantee = z.enum([
  'whole_log',
  'one_report',
  'never_stuck',
  'no_lost_command',
  'sent_once',
  'consent_to_resend',
  'reserved_first',
  'within_budget',
  'within_quota',
  'reservations_end',
  'true_charge',
  'current_epoch',
  'result_once',
  'within_limits',
  'pause_holds',
  'reviewed',
  'quotes_seen',
  'answer_kept',
  'truly_verified',
]);
export type Guarantee = z.infer<typeof Guarantee>;

export const Breach = z
  .object({
    guarantee: Guarantee,
    kind: z.string().meta({ example: 'budget' }),
    stream_id: z.string(),
    version: z.int().meta({ description: 'Of the event that shows it.' }),
    message: z.string(),
  })
  .meta({ id: 'Breach' });
export type Breach = z.infer<typeof Breach>;
