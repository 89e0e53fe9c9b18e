import { z } from 'zod';

export const Activity = z.object({
  unfinished: z.int().meta({
    description: 'Runs without a report, and attempts without a result.',
  }),
  idle_seconds: z
    .number()
    .meta({ description: 'Since this gateway last served another request.' }),
});
export type Activity = z.infer<typeof Activity>;
