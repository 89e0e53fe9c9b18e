import { z } from 'zod';
import { Name } from '../text';
import { InvestigationPhase } from './investigations';
import { PageQuery } from './pages';
import { Phase } from './runs';

export const RecentQuery = PageQuery.extend({
  kind: z.enum(['run', 'investigation']).optional(),
  phase: z.enum([...Phase.options, ...InvestigationPhase.options]).optional(),
  q: Name.optional().meta({
    description:
      'Words that must all occur, in any case, in the id or the question.',
  }),
  unread: z.stringbool().optional().meta({
    description:
      'Only reports that nobody has acknowledged. A page may be short, or empty, and not be the last.',
  }),
});
export type RecentQuery = z.infer<typeof RecentQuery>;
