import { z } from 'zod';
import { REFUSAL_STATUS, type RefusalCode } from '../refusal';

/** Every error's body, as `application/problem+json` (RFC 9457). */
export const Problem = z
  .object({
    title: z.string(),
    status: z.int(),
    code: z.enum(Object.keys(REFUSAL_STATUS) as RefusalCode[]),
    detail: z.string().meta({ description: 'The cause and the next step.' }),
    field: z.string().optional().meta({ example: 'limits.max_tokens' }),
    session_id: z.string().optional().meta({
      description: 'The investigation that keeps a step whose analysis failed.',
    }),
  })
  .meta({ id: 'Problem' });
export type Problem = z.infer<typeof Problem>;
