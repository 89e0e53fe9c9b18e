import {
  makeWorkspace,
  readFile,
  Repository,
  serveModel,
  startCli,
  startStack,
} from '@inquest/testing';
import { afterAll, beforeAll, expect, it } from '@jest/globals';
import { readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { gate, SHOP } from './support/scripted-stack';

const PROBLEMS = `problems:
  - id: timeout
    question: Why does checkout time out?
    gold_files: [${Object.keys(SHOP).join(', ')}]
    rubric: [Names the marmalade setting of checkout]
`;

const [GOLD] = Object.keys(SHOP);
const isPlain = ({ system }) => system.startsWith('You are a coding agent');

let server, stack, repository, intercept, prompts;

beforeAll(async () => {
  server = await serveModel({
    intercept(prompt, body) {
      prompts.push({ ...prompt, body });
      return intercept?.(prompt);
    },
  });
  stack = await startStack({ env: { INQUEST_COMPATIBLE_URL: server.url } });
  repository = new Repository();
  repository.commit('Start', { ...SHOP, 'problems.yaml': PROBLEMS });
});

afterAll(async () => {
  await stack?.stop();
  await server?.stop();
});

function evaluate(flags = [], moves = undefined) {
  [prompts, intercept] = [[], moves];
  const out = makeWorkspace();
  const started = startCli(
    [
      '--problems',
      'problems.yaml',
      '--out',
      out,
      '--model',
      'compatible:leaf',
      ...flags,
    ],
    {
      script: resolve('dist/eval.js'),
      cwd: repository.path,
      env: { INQUEST_URL: stack.url, INQUEST_API_KEY: stack.api_key },
    },
  );
  const file = (name) => readFileSync(join(out, name), 'utf8');
  return { ...started, file, results: () => JSON.parse(file('results.json')) };
}

it('runs four arms under the same terms, and writes a blind sheet', async () => {
  const flags = [
    '--thinking-mode',
    'high',
    '--max-tokens',
    '300k',
    '--alternative-model',
    'compatible:tree',
  ];
  const { done, file, results } = evaluate(flags, (prompt) => {
    if (!isPlain(prompt)) return undefined;
    return prompt.turn === 0
      ? { calls: [readFile(GOLD, 1)] }
      : { text: `It waits at ${GOLD}:1, and at shop/invented.py:7.` };
  });
  expect(await done).toMatchObject({ code: 0, stdout: file('summary.md') });
  const { trials, pairs } = results();
  expect(
    trials.map(({ arm, run }) => [
      arm,
      run.phase,
      run.requests,
      run.gold_files_cited.length,
      run.valid_citations,
    ]),
  ).toEqual([
    ['standard', 'answered', 4, 1, 1],
    ['quality', 'answered', 7, 1, 1],
    ['plain', 'partial', 2, 1, 1],
    ['no_tools', 'partial', 1, 0, 0],
  ]);
  expect(pairs.map(({ comparable }) => comparable)).toEqual(
    Array(6).fill(true),
  );

  const [opening] = prompts.filter(isPlain);
  expect(opening).toMatchObject({ handed: [], leads: [] });
  expect(opening.text.match(/^# .*/gm)).toEqual(['# The problem']);
  expect(
    JSON.parse(opening.body).tools.map((tool) => tool.function.name),
  ).toEqual(['deep_read_file', 'deep_list_files', 'deep_search_files']);
  expect(file('sheet.md')).toContain(
    `> It waits at \`${GOLD}:1\`, and at \`shop/invented.py:7\` [unchecked].`,
  );

  const { items } = await stack.client.runs.events(trials[2].run.id);
  expect(items.filter(({ type }) => type === 'JobDispatched')).toMatchObject([
    {
      data: {
        allowance: { tokens: 300_000 },
        budget: { keep_free: { tokens: 0, requests: 0 } },
      },
    },
  ]);

  const alone = trials[3].run;
  expect(alone.models).toEqual([
    { role: 'solver', model: 'compatible:leaf', thinking_mode: 'high' },
  ]);
  expect(alone.limits.max_tokens).toBe(300_000);
  expect((await stack.client.runs.budget(alone.id)).reservations).toMatchObject(
    [{ status: 'settled', charged_tokens: alone.tokens }],
  );
  expect(prompts).toHaveLength(14);
  expect(prompts.at(-1)).toMatchObject({
    role: 'respondent',
    tools: 'none',
    handed: [],
  });
  expect(prompts.at(-1).body).not.toContain('shop/');
  expect(prompts.filter(({ body }) => body.includes('marmalade'))).toEqual([]);

  expect(file('sheet.md').match(/\[ \] Names the marmalade/g)).toHaveLength(4);
  expect(file('sheet.md')).not.toMatch(
    /standard|quality|plain|no_tools|compatible|run-|\[C\d|verified/,
  );
});

it('keeps a failure, and compares nothing with it', async () => {
  const { done, results } = evaluate([], ({ role }) =>
    role === 'respondent' ? { status: 401 } : undefined,
  );
  const { code, stdout } = await done;
  expect(code).toBe(1);
  expect(stdout).toContain('timeout, standard and no_tools: no_tools failed');
  expect(results().trials[3]).toMatchObject({
    failure: expect.any(String),
    run: { phase: 'cancelled' },
  });
  expect(results().pairs.map(({ comparable }) => comparable)).toEqual([
    true,
    true,
    false,
    true,
    false,
    false,
  ]);
});

it('cancels its run on Ctrl-C, and saves what there is', async () => {
  const held = gate();
  const { child, done, results } = evaluate([], async () => {
    child.kill('SIGINT');
    await held.opened;
  });
  expect((await done).code).toBe(130);
  held.open();
  expect(results().trials).toMatchObject([{ run: { phase: 'cancelled' } }]);
});

it('stops at a model that does not exist', async () => {
  const { code, stderr } = await evaluate(['--critic-model', 'nowhere:m']).done;
  expect([code, prompts]).toEqual([1, []]);
  expect(stderr).toContain('nowhere');
});

it.each([
  ['tools', false],
  ['plain', true],
])('refuses quality mode with %s: %s', async (field, value) => {
  const { id: workspace_id } = await stack.client.workspaces.register({
    path: repository.path,
  });
  const body = {
    workspace_id,
    problem: 'Why?',
    model: 'offline',
    mode: 'quality',
    [field]: value,
  };
  await expect(stack.client.runs.start(body)).rejects.toMatchObject({
    problem: { field },
  });
});
