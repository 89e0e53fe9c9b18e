import { z } from 'zod';
import { Spend } from '../attempt/spec';
import { ROLES } from '../run/limits';

export const Usage = Spend.extend({
  jobs: z.int(),
  input_tokens: z.int().meta({ description: 'As providers reported them.' }),
  cached_tokens: z
    .int()
    .meta({ description: 'The input that was read from a cache.' }),
  cache_write_tokens: z
    .int()
    .meta({ description: 'The input that was written to a cache.' }),
  output_tokens: z.int(),
  active_seconds: z.number().meta({
    description: 'Time with a job at work. Jobs side by side count once.',
  }),
  estimated_cost: z.number().nullable().meta({
    description:
      'At the prices, and in the currency, of the connections file. Null without any.',
  }),
  unpriced_tokens: z
    .int()
    .meta({ description: 'Tokens that `estimated_cost` leaves out.' }),
});
export type Usage = z.infer<typeof Usage>;

export const UsageView = z
  .object({
    trace_id: z.string(),
    trace_url: z
      .string()
      .nullable()
      .meta({ description: 'Null unless the gateway has INQUEST_TRACE_URL.' }),
    total: Usage,
    memory: Usage.nullable().meta({
      description: 'Taking notes after the report, which is not in `total`.',
    }),
    by_role: z.array(Usage.extend({ role: z.enum(ROLES) })),
    by_node: z
      .array(Usage.extend({ node_id: z.string() }))
      .meta({ description: "A node's own jobs, without its children's." }),
  })
  .meta({ id: 'RunUsage' });
export type UsageView = z.infer<typeof UsageView>;
