import { InquestError } from '@inquest/client';
import { Name, StartRunBody, UserText, type RunView } from '@inquest/contracts';
import { z } from 'zod';
import { withAModel, workspaceIdOf } from '../host';
import { defineTool, Workspace, type Call } from '../tool';

export const startRun = defineTool({
  name: 'start_run',
  description:
    'Hand a question about a codebase to a team of agents. They read the files and return a report whose every citation is checked. It spends tokens and may take minutes: on "pending", call get_result.',
  annotations: { destructiveHint: false },
  input: StartRunBody.pick({
    mode: true,
    budget: true,
    thinking_mode: true,
    continue_from: true,
    since: true,
  }).extend({
    problem: UserText.describe('The question, with what is known so far.'),
    workspace: Workspace,
    model: Name.optional().describe(
      'CONNECTION:MODEL. Default: as configured.',
    ),
    budget: StartRunBody.shape.budget.describe('"large" for a broad question.'),
  }),
  options: ['wait_seconds', 'idempotency_key'],
  async run({ workspace, ...asked }, call) {
    const { host, client, idempotency_key } = call;
    const workspace_id = await workspaceIdOf(host, client, workspace);
    const { id, warnings } = await withAModel(
      host,
      { ...asked, workspace_id },
      (body) => client.runs.start(body, { idempotency_key }),
    );
    return { ...(await awaitRun(id, call)), warnings };
  },
});

export const cancelRun = defineTool({
  name: 'cancel_run',
  description: 'Stop a run now, and get a report of what it has found.',
  annotations: { idempotentHint: true },
  input: z.strictObject({ id: Name }),
  run: async ({ id }, call) =>
    outcomeOf(await call.client.runs.cancel(id), call),
});

export async function awaitRun(id: string, call: Call): Promise<object> {
  const { runs } = call.client;
  const run = await call.waitFor((signal) => runs.wait(id, { signal }));
  return outcomeOf(run ?? (await runs.get(id)), call);
}

async function outcomeOf(run: RunView, { client }: Call): Promise<object> {
  const { id, phase, pause, report } = run;
  if (report) {
    // A key that only reads still gets the report, which then stays pending.
    if (report.delivery === 'pending')
      await client.reports.ack(report.id).catch((error: unknown) => {
        if (!(error instanceof InquestError)) throw error;
      });
    const { analysed, display_text } = report;
    return {
      status: phase,
      id,
      analysed,
      tokens: run.budget.tokens.spent,
      report: display_text,
    };
  }
  if (!pause) return pending({ id });
  const next = `Going on may cost more, so it is the user's choice: inquest plan --run ${id} --resume. Or call cancel_run.`;
  return { status: phase, id, ...pause, next };
}

export const pending = (what: { id: string; step_number?: number }) => ({
  status: 'pending',
  ...what,
  next: `Call get_result with ${JSON.stringify(what)}.`,
});
