import { SERVICES } from '@inquest/contracts';
import { eventually, makeWorkspace, play } from '@inquest/testing';
import { afterAll, expect, it } from '@jest/globals';
import { randomBytes } from 'node:crypto';
import { named, serveCollector, topsOf, total } from './support/collector';
import { gate, scriptedStack, SHOP } from './support/scripted-stack';

const [collector, receiver] = [await serveCollector(), await serveCollector()];
const world = scriptedStack(() => ({
  split: true,
  env: {
    ...collector.env,
    INQUEST_LEASE_SECONDS: '3',
    INQUEST_WEBHOOK_ALLOW: receiver.url,
    INQUEST_WEBHOOK_SECRET: randomBytes(32).toString('base64'),
  },
}));
afterAll(() => [collector, receiver].forEach((each) => each.stop()));

async function ledgerTotal(run) {
  const { reservations } = await world.client.runs.budget(run.id);
  expect(reservations.filter(({ status }) => status === 'held')).toEqual([]);
  return reservations.reduce((sum, each) => sum + each.charged_tokens, 0);
}

/** A finished run's spans, once every service's have come and only the request's has no parent. */
const wholeTrace = (run, check = () => {}) =>
  eventually(async () => {
    const spans = collector.trace(run.trace_id);
    expect(new Set(spans.map(({ service }) => service))).toEqual(
      new Set(SERVICES.map((service) => `inquest-${service}`)),
    );
    expect(topsOf(spans).map(({ name }) => name)).toEqual(['POST /v1/runs']);
    expect(new Set(spans.map(({ spanId }) => spanId)).size).toBe(spans.length);
    expect(total(named(spans, 'invoke_agent'), 'inquest.charged_tokens')).toBe(
      await ledgerTotal(run),
    );
    check(spans);
    return spans;
  });

function ancestry(spans, span) {
  const parent = spans.find(({ spanId }) => spanId === span.parentSpanId);
  return [...(parent ? ancestry(spans, parent) : []), span.name];
}

it("gives a tree run one trace, whose tokens add up to the ledger's", async () => {
  const { run } = await world.finish({
    model: 'compatible:tree',
    deliver_to: [{ type: 'webhook', url: `${receiver.url}/hook?key=hidden` }],
  });
  expect(run.phase).toBe('answered');
  const spans = await wholeTrace(run, (spans) => {
    expect(named(spans, 'deliver webhook')).toHaveLength(1);
    expect(named(spans, 'process SettleTokens')).toHaveLength(
      run.budget.requests,
    );
  });

  const charged = await ledgerTotal(run);
  expect(charged).toBeGreaterThan(0);
  expect(
    total(spans, 'gen_ai.usage.input_tokens') +
      total(spans, 'gen_ai.usage.output_tokens'),
  ).toBe(charged);
  expect(total(named(spans, 'node'), 'inquest.charged_tokens')).toBe(charged);
  expect(total(named(spans, 'run'), 'inquest.charged_tokens')).toBe(charged);
  expect(named(spans, 'node')).toHaveLength(4);
  expect(named(spans, 'invoke_agent')).toHaveLength(run.budget.jobs);
  expect(named(spans, 'chat tree')).toHaveLength(run.budget.requests);
  expect(named(spans, 'reserve tokens')).toHaveLength(run.budget.requests);
  expect(topsOf(spans)[0].parentSpanId).toBeUndefined();
  expect(ancestry(spans, named(spans, 'execute_tool')[0])).toEqual([
    'POST /v1/runs',
    'process start-run',
    'run',
    'node N1',
    expect.stringMatching(/^node N[234]$/),
    'invoke_agent solver',
    'execute_tool deep_read_file',
  ]);
  // Nothing of the run has strayed into another trace.
  const strays = collector.spans.filter(
    (span) =>
      span.traceId !== run.trace_id && JSON.stringify(span).includes(run.id),
  );
  expect(strays).toEqual([]);
  expect(JSON.stringify(collector.spans)).not.toMatch(
    /checkout|timeout_seconds|shop\/|hidden/,
  );
});

it("joins a caller's trace, and records nothing of one that it did not sample", async () => {
  const workspace = await world.client.workspaces.register({
    path: makeWorkspace(SHOP),
  });
  async function runUnder(flags) {
    const [trace_id, span_id] = [16, 8].map((n) =>
      randomBytes(n).toString('hex'),
    );
    const response = await fetch(`${world.stack.url}/v1/runs`, {
      method: 'POST',
      headers: {
        authorization: `Bearer ${world.stack.api_key}`,
        traceparent: `00-${trace_id}-${span_id}-${flags}`,
      },
      body: JSON.stringify({
        workspace_id: workspace.id,
        problem: 'Why does checkout time out?',
        model: 'compatible:tree',
      }),
    });
    const run = await world.client.runs.wait((await response.json()).id);
    expect(run.trace_id).toBe(trace_id);
    return { run, span_id };
  }
  const unsampled = await runUnder('00');
  const { run, span_id } = await runUnder('01');
  const spans = await wholeTrace(run, (spans) =>
    expect(named(spans, 'invoke_agent archivist')).toHaveLength(1),
  );
  expect(topsOf(spans)[0].parentSpanId).toBe(span_id);
  expect(collector.trace(unsampled.run.trace_id)).toEqual([]);
});

it('gives each step of an investigation a trace of its own', async () => {
  const step = {
    step: 'Why?',
    findings: 'It waits.',
    next_step_required: true,
    model: 'compatible:leaf',
  };
  const { investigations } = world.client;
  const { session_id } = await investigations.step(step);
  await investigations.step({
    ...step,
    findings: 'It retries.',
    continuation_id: session_id,
    use_assistant_model: true,
  });
  await eventually(() => {
    const own = collector.spans.filter((span) =>
      JSON.stringify(span).includes(session_id),
    );
    const traces = [...new Set(own.map(({ traceId }) => traceId))].map((id) => {
      const spans = collector.trace(id);
      return [...topsOf(spans), ...named(spans, 'invoke_agent')]
        .map(({ name }) => name)
        .sort();
    });
    expect(traces).toEqual([
      ['POST /v1/investigations', 'invoke_agent analysis'],
      [
        'POST /v1/investigations/:id/steps',
        'invoke_agent analysis',
        'invoke_agent review',
      ],
    ]);
  });
});

it('stays whole through a retry, a pause and a resume', async () => {
  const faults = [429, 401];
  const { id, run: paused } = await world.finish({
    intercept: ({ role }) =>
      role === 'solver' && faults.length > 0
        ? { status: faults.shift() }
        : undefined,
  });
  expect(paused.phase).toBe('paused');
  await world.client.runs.resume(id);
  const spans = await wholeTrace(await world.client.runs.wait(id));
  const errors = (start) =>
    named(spans, start).map(({ attributes }) => attributes['error.type']);
  expect(errors('chat').filter(Boolean)).toEqual(['rate_limited', 'bad_key']);
  expect(errors('invoke_agent solver')).toEqual(['bad_key', undefined]);
});

it('stays whole when the planner and the executor are killed in mid-request', async () => {
  const [reached, killed] = [gate(), gate()];
  const { id } = await world.start({
    model: 'compatible:chain',
    on_unknown: 'retry',
    async intercept(prompt) {
      if (prompt.role !== 'synthesizer') return;
      reached.open();
      await killed.opened;
      return play(prompt);
    },
  });
  await reached.opened;
  // A kill can lose only a job's span that is still on its way, so let those arrive.
  const { trace_id, budget } = await world.client.runs.get(id);
  await eventually(() =>
    expect(named(collector.trace(trace_id), 'invoke_agent')).toHaveLength(
      budget.jobs - 1,
    ),
  );
  const victims = ['planner', 'executor'].map((name) =>
    world.stack.process(name),
  );
  await Promise.all(victims.map((each) => each.kill()));
  killed.open();
  await Promise.all(victims.map((each) => each.start()));
  const run = await world.client.runs.wait(id);
  expect(run.phase).toBe('answered');
  expect(run.budget.tokens.estimated).toBeGreaterThan(0);
  await wholeTrace(run);
});

it('finishes runs and shuts down while the collector never answers', async () => {
  collector.hangs = true;
  const before = collector.requests.length;
  const { run } = await world.finish({ model: 'compatible:tree' });
  expect(run.phase).toBe('answered');
  expect(collector.requests.length).toBeGreaterThan(before);
  expect(await world.stack.process('executor').stop()).toEqual({
    code: 0,
    signal: null,
  });
});
