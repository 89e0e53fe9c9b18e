import { z } from 'zod';

/** Something that a person said while the run was under way. */
export const RunInput = z
  .object({
    id: z.string().meta({ example: 'I1' }),
    text: z.string(),
    author_id: z.string().optional(),
    status: z.enum(['pending', 'constraint', 'restarted', 'kept']),
  })
  .meta({ id: 'Input' });
export type RunInput = z.infer<typeof RunInput>;
