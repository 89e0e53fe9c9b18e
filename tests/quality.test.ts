import { runCli, solution } from '@inquest/testing';
import { describe, expect, it } from '@jest/globals';
import { expectTrueCitations, scriptedStack } from './support/scripted-stack';

const stack = scriptedStack();
const finish = (settings) => stack.finish({ mode: 'quality', ...settings });
const rolesIn = async (id) =>
  (await stack.client.runs.attempts(id)).items.map(({ role }) => role);

describe('quality mode', () => {
  it('takes five jobs for a leaf, and two identical drafts still meet the critic', async () => {
    const { id, run, report, root, prompts } = await finish();
    expect(await rolesIn(id)).toEqual([
      'planner',
      'critic',
      'solver',
      'alternative',
      'critic',
    ]);
    const [first, second] = run.nodes[0].candidates;
    expect(second.claims).toEqual(first.claims);
    expect(prompts.at(-1).candidate_ids).toEqual(['N1.1', 'N1.2']);
    expect(run.phase).toBe('answered');
    expect(report.quality).toMatchObject({
      selected: { id: 'N1.1' },
      corrections: [],
      open_work: 0,
      open_issues: 0,
      matrices: [run.nodes[0].matrix],
    });
    expectTrueCitations(report, root);
  });

  it.each(['repair', 'synthesis'])('takes seven with a %s', async (kind) => {
    const { run, report } = await finish({ model: `compatible:${kind}` });
    expect(run.budget.jobs).toBe(7);
    expect(report.quality).toMatchObject({
      selected: { id: 'N1.3', is_correction: true },
      corrections: [{ kind, status: 'delivered' }],
    });
  });

  it('keeps each draft from the other drafter, and the models from the critic', async () => {
    const { run, prompts } = await finish({
      models: { alternative: 'compatible:chain' },
      limits: { max_agents: 1 },
      intercept(prompt) {
        if (prompt.role !== 'solver') return undefined;
        return { text: `Draft ${prompt.model.length}: ${solution(prompt)}` };
      },
    });
    expect(run.nodes[0].matrix.candidates).toMatchObject([
      { role: 'solver', model: 'compatible:leaf' },
      { role: 'alternative', model: 'compatible:chain' },
    ]);
    const drafters = prompts.filter(({ role }) => role === 'solver');
    expect(drafters.map(({ model }) => model)).toEqual(['leaf', 'chain']);
    for (const { body } of drafters) expect(body).not.toMatch(/Draft \d/);
    const { system, text } = prompts.at(-1);
    expect(text).toMatch(/Draft 4[^]*Draft 5/);
    expect(system + text).not.toMatch(/compatible|chain|solver|alternative/);
  });

  it('goes on with one draft when the other drafter is blocked', async () => {
    const { run } = await finish({
      models: { alternative: 'compatible:chain' },
      intercept: ({ model }) =>
        model === 'chain' ? { text: 'Blocked: I cannot tell.' } : undefined,
    });
    expect(run.phase).toBe('answered');
    expect(run.nodes[0].matrix.candidates).toMatchObject([{ role: 'solver' }]);
  });

  it('answers a tree within the default budget', async () => {
    const { run, report } = await finish({ model: 'compatible:tree' });
    expect([run.phase, run.budget.jobs]).toEqual(['answered', 19]);
    expect(run.nodes.map(({ check_ids }) => check_ids)).toEqual([
      ['K1', 'K2', 'K3'],
      ['K1'],
      ['K2'],
      ['K3'],
    ]);
    expect(
      report.quality.matrices.map(({ candidates }) => candidates.length),
    ).toEqual([1, 2, 2, 2]);
  });

  it('gives passages offline, with nothing assessed', async () => {
    const { run, report } = await finish({ model: 'offline' });
    expect([run.phase, report.analysed]).toEqual(['partial', false]);
    expect(report.claims[0].status).toBe('provisional');
    expect(
      run.nodes[0].matrix.candidates.map(({ outcome }) => outcome),
    ).toEqual(['not_assessed', 'not_assessed']);
  });

  it("gives the alternative the solver's model, and refuses one in standard mode", async () => {
    const { run } = await finish({ models: { solver: 'compatible:chain' } });
    expect(run.models.alternative).toBe('compatible:chain');
    await expect(
      stack.start({ models: { alternative: 'compatible:leaf' } }),
    ).rejects.toThrow(/Only quality mode/);
  });

  it('is told and shown on the command line', async () => {
    const { root } = await finish();
    const env = {
      INQUEST_URL: stack.stack.url,
      INQUEST_API_KEY: stack.stack.api_key,
    };
    const flags =
      '--mode quality -m compatible:repair --alternative-model compatible:leaf';
    const planned = await runCli(
      ['plan', 'Why a timeout?', ...flags.split(' ')],
      { env, cwd: root },
    );
    expect(planned.stderr).toMatch(/drafting an alternative[^]*repair ordered/);
    expect(planned.stdout).toMatch(
      /Selected: N1.3[^]*Correction: spent[^]*Still open: 0[^]*Answer/,
    );
    const shown = await runCli(['show', /run-[\w-]+/.exec(planned.stdout)[0]], {
      env,
    });
    expect(shown.stdout).toMatch(
      /N1.3 +correction +selected, passes 1 of 1 check/,
    );
  });
});
