import { CompareBody } from '@inquest/contracts';
import { Include, sourcesOf } from '../include';
import { fullId } from '../ids';
import { defineTool } from '../tool';

export const compare = defineTool({
  name: 'compare',
  description:
    'Find what changed in logs, traces or metrics around the time that trouble began, and rank the services to suspect. It uses no model.',
  annotations: { readOnlyHint: true },
  input: CompareBody.omit({ sources: true }).extend({
    include: Include,
    run_id: CompareBody.shape.run_id.describe(
      "Reads this run's files, in place of include.",
    ),
  }),
  async run({ include, run_id, ...asked }, call) {
    const { client } = call;
    const { suspects, ...comparison } = await client.tables.compare({
      ...asked,
      run_id: run_id && (await fullId(client, run_id, 'runs')),
      sources: await sourcesOf(include, call),
    });
    // A series is for drawing, and would be most of what the agent pays to read.
    const brief = suspects.map(({ shifts, ...suspect }) => ({
      ...suspect,
      shifts: shifts.map(({ series, ...shift }) => shift),
    }));
    return { ...comparison, suspects: brief };
  },
});
