import { describe, expect, it } from '@jest/globals';
import { eventually } from '@inquest/testing';
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import {
  expectTrueCitations,
  gate,
  scriptedStack,
} from './support/scripted-stack';

const given = scriptedStack(() => ({ split: true }));

describe('a run through six separate services', () => {
  it('answers a leaf in 3 jobs and 4 requests, with a receipt', async () => {
    const { run, report, root, prompts } = await given.finish();
    expect(run).toMatchObject({
      phase: 'answered',
      budget: { jobs: 3, requests: 4, tokens: { reserved: 0, estimated: 0 } },
    });
    expect(prompts.map(({ role }) => role)).toEqual([
      'planner',
      'solver',
      'solver',
      'critic',
    ]);
    expect(report).toMatchObject({
      analysed: true,
      delivery: 'pending',
      claims: [{ status: 'verified' }],
    });
    expect(
      run.nodes[0].candidates[0].receipt.checks.map(({ name }) => name),
    ).toEqual(['schema', 'references', 'coverage', 'sources', 'critic']);
    expectTrueCitations(report, root);
  });

  it.each([3, 1])(
    'answers a tree in 13 jobs with max_agents %i',
    async (max_agents) => {
      let [busy, most] = [0, 0];
      const intercept = async () => {
        most = Math.max(most, ++busy);
        await new Promise((resolve) => setTimeout(resolve, 10));
        busy--;
      };
      const { run, report, root } = await given.finish({
        model: 'compatible:tree',
        limits: { max_agents },
        intercept,
      });
      expect(run).toMatchObject({ phase: 'answered', budget: { jobs: 13 } });
      expect(run.requirements.map(({ status }) => status)).toEqual([
        'verified',
        'verified',
        'verified',
      ]);
      expect(most).toBeLessThanOrEqual(max_agents);
      expectTrueCitations(report, root);
    },
  );

  it("hands a dependent its sibling's answer", async () => {
    const { run, prompts } = await given.finish({ model: 'compatible:chain' });
    expect(run.nodes.map((node) => node.depends_on)).toEqual([
      [],
      [],
      ['N2'],
      ['N3'],
    ]);
    expect(prompts.findLast(({ role }) => role === 'solver').text).toContain(
      '# An answer that you build on',
    );
  });

  it('gives a provisional report offline, from files saved with CRLF and a BOM', async () => {
    const files = {
      'pay.py':
        '\ufeff# Payments\r\ndef checkout():\r\n    timeout = 5\r\n    return pay(timeout)\r\n',
    };
    const { run, report, root } = await given.finish({
      model: 'offline',
      problem: 'What is the timeout of checkout?',
      files,
    });
    expect(run).toMatchObject({
      phase: 'partial',
      budget: { tokens: { spent: 0 } },
    });
    expect(report).toMatchObject({
      analysed: false,
      claims: [{ status: 'provisional' }],
    });
    expectTrueCitations(report, root);
  });

  it('gives ordered steps tied to cited claims when asked for a plan', async () => {
    const problem =
      'Design a migration from checkout timeouts to deadlines for this repository';
    const { report, root } = await given.finish({
      model: 'compatible:tree',
      problem,
    });
    expect(report.steps.map(({ id, depends_on }) => [id, depends_on])).toEqual([
      ['S1', []],
      ['S2', ['S1']],
      ['S3', ['S2']],
    ]);
    for (const id of report.steps.flatMap((step) => step.claim_ids)) {
      expect(
        report.claims.find((claim) => claim.id === id).citations,
      ).not.toEqual([]);
    }
    expect(report.display_text).toContain('## Plan');
    expectTrueCitations(report, root);
  });

  it('carries one trace through its events', async () => {
    const { id, run } = await given.finish();
    const { items } = await given.client.runs.events(id);
    expect(new Set(items.map((event) => event.trace_id))).toEqual(
      new Set([run.trace_id]),
    );
  });

  it('shows the graph as it stood at each version', async () => {
    const { id, run } = await given.finish({ model: 'compatible:tree' });
    const history = [];
    for (let at = 1; at <= run.version; at++)
      history.push(await given.client.runs.get(id, { at }));
    const rootStatuses = history
      .map(({ nodes }) => nodes[0].status)
      .filter((status, at, all) => status !== all[at - 1]);
    expect(rootStatuses).toEqual([
      'planning',
      'reviewing_plan',
      'waiting',
      'composing',
      'verifying',
      'accepted',
    ]);
    expect(history.map(({ version }) => version)).toEqual(
      history.map((_, index) => index + 1),
    );
    expect(history.at(-1).nodes).toEqual(run.nodes);
    expect(history.at(-1).report.delivery).toBeUndefined();
  });
});

describe('the budget', () => {
  it.each([
    { max_tokens: 0 },
    { max_requests: 0 },
    { max_jobs: 0 },
    { max_tokens: 200 },
  ])('sends nothing with %j, and the report says why', async (limits) => {
    const { run, report, prompts } = await given.finish({ limits });
    expect(prompts).toEqual([]);
    expect(run).toMatchObject({ phase: 'partial', budget: { requests: 0 } });
    expect(report.display_text).toContain(Object.keys(limits)[0]);
  });

  it('answers heavy with the large budget, and still verifies claims with the default', async () => {
    expect(
      (await given.finish({ model: 'compatible:heavy', budget: 'large' })).run
        .phase,
    ).toBe('answered');
    const { run, report } = await given.finish({ model: 'compatible:heavy' });
    expect(
      report.claims.filter(({ status }) => status === 'verified'),
    ).not.toEqual([]);
    expect(run.budget.tokens.spent).toBeLessThanOrEqual(120_000);
  });

  it('stops a request that outlasts max_seconds', async () => {
    const { run, report } = await given.finish({
      limits: { max_seconds: 1 },
      intercept: () => gate().opened,
    });
    expect([run.phase, report.stop_reason]).toEqual([
      'partial',
      expect.stringContaining('max_seconds'),
    ]);
  });
});

describe('controls', () => {
  it('pauses after the job under way, and resumes where it was', async () => {
    const reply = gate();
    const { id, prompts } = await given.start({
      intercept: () => reply.opened,
    });
    expect((await given.client.runs.pause(id)).pause.reason).toBe('requested');
    reply.open();
    await eventually(async () =>
      expect((await given.client.runs.get(id)).nodes[0].status).toBe('ready'),
    );
    expect(prompts).toHaveLength(1);
    await given.client.runs.resume(id);
    expect(await given.client.runs.wait(id)).toMatchObject({
      phase: 'answered',
      budget: { jobs: 3, requests: 4 },
    });
  });

  it('pauses on a bad key, and repeats no finished request when it goes on', async () => {
    let isKeyBad = true;
    const intercept = ({ role, turn }) =>
      isKeyBad && role === 'solver' && turn === 1 ? { status: 401 } : undefined;
    const { id, run, prompts } = await given.finish({ intercept });
    expect(run).toMatchObject({
      phase: 'paused',
      pause: { reason: 'model_unavailable' },
    });
    isKeyBad = false;
    await given.client.runs.resume(id);
    expect(await given.client.runs.wait(id)).toMatchObject({
      phase: 'answered',
      budget: { jobs: 3, requests: 4 },
    });
    expect(prompts).toHaveLength(5);
  });

  it('keeps the estimate of a request cancelled mid-reply, and no reservation open', async () => {
    const { id, prompts } = await given.start({
      intercept: () => gate().opened,
    });
    await eventually(() => expect(prompts).toHaveLength(1));
    expect(await given.client.runs.cancel(id)).toMatchObject({
      phase: 'cancelled',
      report: { claims: [] },
    });
    await eventually(async () => {
      const { tokens, reservations } = await given.client.runs.budget(id);
      expect(reservations).toMatchObject([
        { status: 'settled', estimated: true },
      ]);
      expect(tokens).toEqual({
        spent: reservations[0].reserved_tokens,
        estimated: tokens.spent,
        reserved: 0,
      });
    });
  });
});

describe('files that change', () => {
  it('replans when the cited text goes during the review', async () => {
    const reviewing = gate();
    const { id, root, prompts } = await given.start({
      files: { 'pay.py': 'def checkout():\n    timeout = 5\n' },
      intercept: ({ role }) =>
        role === 'critic' ? reviewing.opened : undefined,
    });
    await eventually(() => expect(prompts.at(-1)?.role).toBe('critic'));
    writeFileSync(join(root, 'pay.py'), 'def checkout():\n    timeout = 30\n');
    reviewing.open();
    const run = await given.client.runs.wait(id);
    expect(run).toMatchObject({ phase: 'answered', nodes: [{ replans: 1 }] });
    expectTrueCitations(run.report, root);
  });

  it('verifies later: current, then moved, then stale', async () => {
    const { id, root, report } = await given.finish();
    const [{ path, start_line }] = report.claims[0].citations;
    expect(await given.client.runs.verify(id)).toMatchObject({
      current: 1,
      moved: 0,
      stale: 0,
    });
    writeFileSync(
      join(root, path),
      `# A new first line\n${readFileSync(join(root, path), 'utf8')}`,
    );
    expect((await given.client.runs.verify(id)).citations).toMatchObject([
      { status: 'moved', start_line: start_line + 1 },
    ]);
    rmSync(join(root, path));
    expect(await given.client.runs.verify(id)).toMatchObject({
      stale: 1,
      display_text: expect.stringMatching(
        /^# .*\n\n\*\*Answered\.\*\* What 1 claim cites has changed[^]*\*\*Stale:\*\*/,
      ),
    });
  });
});
