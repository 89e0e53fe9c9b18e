import { afterAll, beforeAll, expect } from '@jest/globals';
import { makeWorkspace, serveModel, startStack } from '@inquest/testing';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';

const GRAPH_ROLES = ['planner', 'solver', 'critic', 'synthesizer'];

const module = (name) =>
  Array.from({ length: 40 }, (_, n) =>
    [
      `def ${name}_step_${n}(order):`,
      `    """Checkout calls this ${name} step when an order times out."""`,
      `    timeout = order.settings.${name}_timeout_seconds + ${n}`,
      `    return order.${name}(timeout=timeout, attempt=${n})`,
      '',
    ].join('\n'),
  ).join('\n');

export const SHOP = Object.fromEntries(
  ['checkout', 'payment', 'retry'].map((name) => [
    `shop/${name}.py`,
    module(name),
  ]),
);

/**
 * One stack and one model server for a test file. Each run has a model of its own: `intercept`
 * sees its requests first, and the script plays where it gives no move.
 */
export function scriptedStack(options = () => ({})) {
  const runs = new Map();
  const context = {
    start,
    finish,
    stack: undefined,
    client: undefined,
    model: undefined,
  };

  beforeAll(async () => {
    context.model = await serveModel({
      intercept(prompt, body) {
        const run = runs.get(/\(ticket (\d+)\)/.exec(prompt.text)?.[1]);
        if (!run || !GRAPH_ROLES.includes(prompt.role)) return undefined;
        run.prompts.push({ ...prompt, body });
        return run.intercept?.(prompt);
      },
    });
    const { env, ...rest } = options(context.model.url);
    context.stack = await startStack({
      env: { INQUEST_COMPATIBLE_URL: context.model.url, ...env },
      ...rest,
    });
    context.client = context.stack.client;
  });

  afterAll(async () => {
    await context.stack?.stop();
    await context.model?.stop();
  });

  async function start({
    intercept,
    files = SHOP,
    problem = 'Why does checkout time out?',
    ...body
  } = {}) {
    const ticket = String(runs.size + 1);
    const prompts = [];
    runs.set(ticket, { intercept, prompts });
    const root = makeWorkspace(files);
    const workspace = await context.client.workspaces.register({ path: root });
    const run = await context.client.runs.start({
      workspace_id: workspace.id,
      problem: `${problem} (ticket ${ticket})`,
      model: 'compatible:leaf',
      // Its request comes after the report, and would race with whatever a test counts.
      memory: false,
      ...body,
    });
    return { id: run.id, root, prompts };
  }

  /** Starts a run and waits until it ends or pauses. */
  async function finish(settings) {
    const started = await start(settings);
    const run = await context.client.runs.wait(started.id);
    return { ...started, run, report: run.report };
  }

  return context;
}

/** Reads the files itself, so that it does not rely on the checks that it is testing. */
export function expectTrueCitations(report, root) {
  const citations = report.claims.flatMap((claim) => claim.citations);
  expect(citations.length).toBeGreaterThan(0);
  for (const { path, start_line, end_line, quote } of citations) {
    const lines = readFileSync(join(root, path), 'utf8').split(/\r?\n/);
    expect(lines.slice(start_line - 1, end_line).join('\n')).toContain(quote);
  }
}

/** A promise that a test settles, for holding a model's reply. */
export function gate() {
  let open;
  const opened = new Promise((resolve) => (open = resolve));
  return { open: () => open(), opened };
}
