import { looseInteger, RecentQuery } from '@inquest/contracts';
import { z } from 'zod';
import { defineTool } from '../tool';

const { kind, q, cursor } = RecentQuery.shape;

export const list = defineTool({
  name: 'list',
  description:
    'Runs and investigations, newest first. Any tool takes the start of an id.',
  annotations: { readOnlyHint: true },
  input: z.strictObject({
    kind,
    q,
    limit: looseInteger(1, 100).optional().describe('Default: 20.'),
    cursor,
  }),
  run: ({ limit = 20, ...query }, { client }) =>
    client.recent.list({ ...query, limit }),
});
