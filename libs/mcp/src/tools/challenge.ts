import { z } from 'zod';
import { workspaceIdOf } from '../host';
import { fullId, Id } from '../ids';
import { RunArguments, startAndAwait } from '../run-request';
import { defineTool, Workspace } from '../tool';

export const challenge = defineTool({
  name: 'challenge',
  description:
    'Have agents seek evidence for and against each live hypothesis of a thinkdeep investigation, with its model, findings and files. Each gets a verdict with checked citations; then refute or support it in your next step. It spends tokens: on "pending", call get_result.',
  annotations: { destructiveHint: false },
  input: z.strictObject({
    id: Id.describe('The continuation_id.'),
    workspace: Workspace,
    ...RunArguments.shape,
  }),
  options: ['wait_seconds', 'idempotency_key'],
  async run({ id: typed, workspace, ...asked }, call) {
    const { host, client, idempotency_key } = call;
    const id = await fullId(client, typed, 'investigations');
    const { workspace_id: usual } = await client.investigations.get(id);
    const workspace_id = await workspaceIdOf(
      host,
      client,
      workspace ?? usual ?? undefined,
    );
    return startAndAwait(asked, call, (settings) =>
      client.investigations.challengeOrJoin(
        id,
        { ...settings, workspace_id },
        { idempotency_key },
      ),
    );
  },
});
