import { describe, expect, it } from '@jest/globals';
import { runCli, say } from '@inquest/testing';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import {
  expectTrueCitations,
  gate,
  scriptedStack,
} from './support/scripted-stack';
import { storeOf } from './support/store';

const stack = scriptedStack();
const store = storeOf(stack);

/** A tree whose third part is blocked, the first time only. */
async function partialRun(settings) {
  let is_first = true;
  const started = await stack.finish({
    model: 'compatible:tree',
    intercept({ role, question }) {
      if (
        is_first &&
        role === 'planner' &&
        question.startsWith('About how it ends')
      )
        return say({ decision: 'blocked', reason: 'Not now.' });
    },
    ...settings,
  });
  is_first = false;
  started.prompts.length = 0;
  expect(started.run.phase).toBe('partial');
  return started;
}

async function goOn({ id, workspace_id }, body = {}) {
  const started = await stack.client.runs.start({
    workspace_id,
    continue_from: id,
    ...body,
  });
  return stack.client.runs.wait(started.id);
}

const inherited = ({ nodes }) =>
  nodes
    .filter(({ candidates }) => candidates.some((each) => each.inherited))
    .map(({ id }) => id);

describe('continuing a run', () => {
  it.each([
    ['standard', 5],
    ['quality', 7],
  ])(
    'in %s mode pays only for the open part and the root: %i jobs',
    async (mode, jobs) => {
      const {
        run: earlier,
        root,
        prompts,
      } = await partialRun({ mode, limits: { max_jobs: 30 } });
      const run = await goOn(earlier);
      expect(run).toMatchObject({
        phase: 'answered',
        continue_from: earlier.id,
        problem: earlier.problem,
        mode,
        models: earlier.models,
        budget: { jobs, limits: { max_jobs: 48 } },
      });
      expect(inherited(run)).toEqual(['N2', 'N3']);
      expect(
        prompts.filter(({ question }) => /^About wh/.test(question)),
      ).toEqual([]);
      expect(run.report.display_text).not.toContain('--continue');
      expectTrueCitations(run.report, root);
    },
  );

  it('keeps a node whose text moved, and not one whose text changed', async () => {
    const { run: earlier, root } = await partialRun();
    const [moved, changed] = [1, 2].map(
      (index) => earlier.nodes[index].candidates[0].claims[0].citations[0],
    );
    const edit = ({ path }, change) =>
      writeFileSync(
        join(root, path),
        change(readFileSync(join(root, path), 'utf8')),
      );
    edit(moved, (text) => `# A new first line.\n${text}`);
    edit(changed, (text) =>
      text.replace(changed.quote, 'def rewritten(order):'),
    );
    const run = await goOn(earlier);
    expect([run.phase, run.budget.jobs, inherited(run)]).toEqual([
      'answered',
      8,
      ['N2'],
    ]);
    expectTrueCitations(run.report, root);
  });

  it('keeps the included files, but for those named anew, and leaves memory off', async () => {
    const log = (name, text) => ({ name, text: `checkout ${text}\n` });
    const { run } = await partialRun({
      sources: [log('a.log', 'kept'), log('b.log', 'old')],
    });
    const next = await goOn(run, { sources: [log('b.log', 'renewed')] });
    expect(
      await store.query(
        'SELECT name, bytes::int FROM sources WHERE scope = $1 ORDER BY name',
        next.id,
      ),
    ).toEqual([
      { name: 'a.log', bytes: 14 },
      { name: 'b.log', bytes: 17 },
    ]);
    expect(next.memory).toMatchObject({ status: 'skipped', reason: 'off' });
  });

  it('works with the command that the report prints, from any folder', async () => {
    const { run: earlier, report } = await partialRun();
    const [, command] = /`inquest (plan --continue .*)`/.exec(
      report.display_text,
    );
    const env = {
      INQUEST_URL: stack.stack.url,
      INQUEST_API_KEY: stack.stack.api_key,
    };
    const { stdout, stderr, code } = await runCli(command.split(' '), { env });
    expect(stderr).toContain(`Continuing ${earlier.id}: keeping N2, N3`);
    expect([code, stdout]).toEqual([0, expect.stringContaining('Answered.')]);
  });

  it('refuses what cannot be continued, and names the cause', async () => {
    const held = gate();
    const { id } = await stack.start({ intercept: () => held.opened });
    const run = await stack.client.runs.get(id);
    await expect(goOn(run)).rejects.toThrow(/has not ended/);
    held.open();
    await stack.client.runs.wait(id);
    await expect(goOn(run, { mode: 'quality' })).rejects.toThrow(
      /is in standard mode/,
    );
    await expect(goOn(run, { workspace_id: 'other' })).rejects.toThrow(
      /another workspace/,
    );
    await expect(goOn({ ...run, id: 'run-none' })).rejects.toThrow(
      /no run run-none/,
    );
    await expect(goOn({ ...run, id: undefined })).rejects.toThrow(
      /problem is required/,
    );
  });
});
