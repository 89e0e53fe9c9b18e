import { z } from 'zod';
import { ROLES } from '../run/limits';

export const AgentActivity = z
  .object({
    job_id: z.string(),
    node_id: z.string(),
    role: z.enum(ROLES),
    state: z.enum(['queued', 'waiting', 'thinking', 'reading']).meta({
      description:
        '`queued` is for a slot or for tokens, and `waiting` for a model that is failing.',
    }),
    text: z.string().meta({
      description: "In a few words. It holds nothing of the model's answer.",
      example: 'thinking, after reading shop/retry.py:120-180',
    }),
  })
  .meta({ id: 'AgentActivity' });
export type AgentActivity = z.infer<typeof AgentActivity>;
