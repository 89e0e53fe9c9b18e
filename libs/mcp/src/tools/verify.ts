import type { InquestClient } from '@inquest/client';
import { Refused } from '@inquest/contracts';
import { z } from 'zod';
import { fullId, Id, isInvestigation } from '../ids';
import { defineTool } from '../tool';

export const verify = defineTool({
  name: 'verify',
  description:
    "Check a report's citations against the files as they are now: each is current, moved or stale. It uses no model.",
  annotations: { readOnlyHint: true },
  input: z.strictObject({
    id: Id.describe('Of a run, or of an investigation for its last challenge.'),
  }),
  async run({ id: typed }, { client }) {
    const id = await fullId(client, typed, 'runs', 'investigations');
    // The agent has read the report, and would pay to read it again.
    const { display_text, ...verification } = await client.runs.verify(
      isInvestigation(id) ? await lastChallenge(client, id) : id,
    );
    return verification;
  },
});

async function lastChallenge(client: InquestClient, id: string) {
  const { challenges } = await client.investigations.get(id);
  const last = challenges.findLast(({ phase }) => phase !== 'running');
  if (last) return last.run_id;
  const message = `${id} cites nothing until a challenge of it has ended.`;
  throw new Refused({ code: 'invalid_input', field: 'id', message });
}
