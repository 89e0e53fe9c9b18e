import { StartRunBody, UserText } from '@inquest/contracts';
import { z } from 'zod';
import { workspaceIdOf } from '../host';
import { fullId, Id } from '../ids';
import { outcomeOf } from '../run-outcome';
import { RunArguments, startAndAwait } from '../run-request';
import { defineTool, Workspace } from '../tool';

export const startRun = defineTool({
  name: 'start_run',
  description:
    'Hand a question about a codebase or an incident to a team of agents. They read the files and return a report whose every citation is checked. It spends tokens and may take minutes: on "pending", call get_result.',
  annotations: { destructiveHint: false },
  input: StartRunBody.pick({
    continue_from: true,
    postmortem: true,
  }).extend({
    problem: UserText.describe('The question, with what is known so far.'),
    workspace: Workspace,
    ...RunArguments.shape,
  }),
  options: ['wait_seconds', 'idempotency_key'],
  async run({ problem, workspace, continue_from, postmortem, ...asked }, call) {
    const { host, client, idempotency_key } = call;
    const own = {
      problem,
      postmortem,
      workspace_id: await workspaceIdOf(host, client, workspace),
      continue_from:
        continue_from && (await fullId(client, continue_from, 'runs')),
    };
    return startAndAwait(asked, call, (settings) =>
      client.runs.start({ ...settings, ...own }, { idempotency_key }),
    );
  },
});

export const cancelRun = defineTool({
  name: 'cancel_run',
  description: 'Stop a run now, and get a report of what it has found.',
  annotations: { idempotentHint: true },
  input: z.strictObject({ id: Id }),
  async run({ id }, call) {
    const { client } = call;
    const run = await client.runs.cancel(await fullId(client, id, 'runs'));
    return outcomeOf(run, call);
  },
});
