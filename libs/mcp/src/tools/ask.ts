import { UserText } from '@inquest/contracts';
import { z } from 'zod';
import { fullId, Id } from '../ids';
import { RunArguments, startAndAwait } from '../run-request';
import { defineTool } from '../tool';

export const ask = defineTool({
  name: 'ask',
  description:
    'Follow up on a run that has ended, from its sources, claims and models. The answer is a new run, with checked citations. It spends tokens: on "pending", call get_result.',
  annotations: { destructiveHint: false },
  input: z.strictObject({
    id: Id.describe('Of the run.'),
    question: UserText,
    ...RunArguments.shape,
  }),
  options: ['wait_seconds', 'idempotency_key'],
  async run({ id: typed, question, ...asked }, call) {
    const { client, idempotency_key } = call;
    const id = await fullId(client, typed, 'runs');
    return startAndAwait(asked, call, (settings) =>
      client.runs.ask(id, { ...settings, question }, { idempotency_key }),
    );
  },
});
