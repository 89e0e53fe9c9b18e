import { z } from 'zod';

const Labels = z
  .record(z.string(), z.string())
  .nullish()
  .transform((labels) => labels ?? {});

export const Alert = z.object({
  status: z.enum(['firing', 'resolved']),
  labels: Labels,
  annotations: Labels,
  startsAt: z.iso.datetime({
    offset: true,
    error: 'must be a time such as 2026-01-31T12:00:00Z',
  }),
  fingerprint: z.string().min(1).max(200),
  /** Prometheus writes the rule's expression into it. */
  generatorURL: z.string().nullish(),
  /** Grafana's: what each of the rule's queries gave. */
  values: z.record(z.string(), z.number().nullable()).nullish(),
});
export type Alert = z.infer<typeof Alert>;

/** The part of Alertmanager's and Grafana's webhook bodies that is read, with their field names. */
export const AlertNotification = z.object({ alerts: z.array(Alert) });
export type AlertNotification = z.infer<typeof AlertNotification>;

export const AlertOutcome = z.object({
  fingerprint: z.string(),
  outcome: z.enum(['run', 'resolved', 'no_rule', 'over_cap']),
  rule: z.string().optional(),
  run_id: z.string().optional().meta({
    description: 'The same for every notification of one episode.',
  }),
});
export type AlertOutcome = z.infer<typeof AlertOutcome>;
