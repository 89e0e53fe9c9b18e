import {
  cleanEnvironment,
  makeAgentClis,
  makeHome,
  makeWorkspace,
  runCli,
} from '@inquest/testing';
import { afterAll, beforeAll, describe, expect, it } from '@jest/globals';
import { delimiter, join } from 'node:path';

const AGENTS = ['claude', 'gemini', 'codex', 'cursor-agent'];
/** An empty answer is tried again, which would otherwise go on for 35 s. */
const INQUEST_MODEL_WAIT_SECONDS = '1';
const TWO_DAYS_MS = 2 * 24 * 60 * 60 * 1000;

const cwd = makeWorkspace({
  'src/auth.py': 'def check(token):\n    validate(token)\n    return True\n',
  'later.cjs': `const now = Date.now; Date.now = () => now() + ${TWO_DAYS_MS};`,
});
let INQUEST_HOME;

beforeAll(async () => {
  INQUEST_HOME = await makeHome();
});
afterAll(() => runCli(['down'], { env: { INQUEST_HOME } }));

/** A terminal that has these stand-ins, and no other agent, on its PATH. */
function terminal(scripts) {
  const agents = makeAgentClis(scripts);
  const PATH = [agents.path, cleanEnvironment().PATH].join(delimiter);
  const run = (args, env) =>
    runCli(args, {
      cwd,
      env: { INQUEST_HOME, INQUEST_MODEL_WAIT_SECONDS, PATH, ...env },
    });
  async function json(...args) {
    const { code, stdout, stderr } = await run(args);
    if (code !== 0) throw new Error(`Exit ${code}: ${stderr}`);
    return JSON.parse(stdout);
  }
  return { ...agents, run, json };
}

const answering = (...answers) => ({
  turns: answers.map((answer) => ({
    answer: typeof answer === 'string' ? answer : JSON.stringify(answer),
  })),
});

describe('a step', () => {
  const step = ['thinkdeep', '--step', 'Why?', '--findings', 'It fails.'];

  it.each(AGENTS)('is analysed by %s', async (name) => {
    const { json, calls } = terminal({
      [name]: answering('Look at validate.'),
    });
    expect(
      await json(...step, '--provider', name, '--files-checked', 'src/auth.py'),
    ).toMatchObject({
      result: 'Look at validate.',
      metadata: {
        provider: name,
        usage: { tokens: 1050, estimated_tokens: 0 },
      },
    });
    const [call] = calls(name);
    expect(call.prompt).toContain(
      '--- File: src/auth.py ---\ndef check(token):',
    );
    expect(JSON.stringify(call)).not.toContain(cwd);
  });

  it('fails with the cause when a program exits 0 with no answer', async () => {
    const { code, stdout } = await terminal({ codex: answering('') }).run([
      ...step,
      '-p',
      'codex',
    ]);
    expect(code).toBe(1);
    expect(JSON.parse(stdout)).toEqual({
      error: expect.stringMatching(/codex.*(empty|no answer)/),
      session_id: expect.stringMatching(/^thinkdeep-/),
    });
  });

  it('takes the command lines of model-chorus', async () => {
    const { json, run, calls } = terminal({
      claude: answering('Noted.'),
      gemini: answering({ confidence: 'low' }),
    });
    const { session_id, metadata } = await json(
      ...[
        'thinkdeep',
        'Why is it failing?',
        '-f',
        'src/auth.py',
        '-f',
        'src/',
        '-p',
        'claude',
        '-e',
        'gemini',
      ],
      ...[
        '--system',
        'A web shop',
        '-t',
        '0.7',
        '--skip-provider-check',
        '--format',
        'json',
        '-v',
      ],
    );
    expect(metadata).toMatchObject({
      files_checked: ['src/auth.py'],
      review: { confidence: 'low', same_model: false },
    });
    await json(
      'thinkdeep',
      'Check async use',
      '--continue',
      session_id,
      '--disable-expert',
      '--thinking-mode',
      'max',
    );
    const last = await json(
      ...[
        ...step,
        '--session-id',
        session_id,
        '--step-number',
        '3',
        '--total-steps',
        '4',
        '--next-step-required',
        'true',
      ],
      ...[
        '--issues-found',
        '[{"description":"XSS","severity":"high"}]',
        '--no-use-assistant-model',
      ],
    );
    expect(last.metadata).toMatchObject({
      step_number: 3,
      total_steps: 4,
      next_step_required: true,
      review: null,
    });
    expect(
      calls('claude').map(({ args }) => args[args.indexOf('--effort') + 1]),
    ).toEqual(['medium', 'max', 'medium']);
    expect(
      (await run(['thinkdeep-status', session_id, '--steps', '--files']))
        .stdout,
    ).toContain('high: XSS');
  });
});

it('fills every role of a run with one program, through the text protocol', async () => {
  const plan = [
    'plan',
    'Why does check accept any token?',
    '--json',
    '--model',
  ];
  const { json, calls } = terminal({
    codex: answering(
      {
        decision: 'leaf',
        deliverable: 'answer',
        requirements: [{ id: 'R1', text: 'Say why.' }],
      },
      { tool: 'deep_read_file', arguments: { path: 'src/auth.py' } },
      'The result is ignored [src/auth.py:2].',
      { verdict: 'supported', reason: 'The quote shows it.' },
    ),
  });
  const run = await json(...plan, 'codex');
  expect(run).toMatchObject({
    phase: 'answered',
    report: {
      claims: [
        {
          status: 'verified',
          citations: [{ path: 'src/auth.py', start_line: 2 }],
        },
      ],
    },
  });
  expect(calls('codex')[2].prompt).toMatch(
    /Result of deep_read_file:\n.*src\/auth\.py/,
  );
});

it('carries an investigation across down, up and two days', async () => {
  const { json, run, calls } = terminal({
    claude: answering('Check the expiry.', 'Odd.', 'Agreed.', 'It holds.'),
    gemini: answering({
      confidence: 'high',
      agreement: 'agree',
      blind_spots: ['Other callers'],
    }),
  });
  const step = (step, findings, ...flags) =>
    json('thinkdeep', '--step', step, '--findings', findings, ...flags);
  const more = '--next-step-required';
  const first = await step(
    'Why do old tokens pass?',
    'Seen on one host.',
    more,
    '--hypothesis',
    'Clock skew',
    '--confidence',
    'high',
  );
  const id = first.session_id;

  await run(['down']);
  expect(
    (await run(['up'], { NODE_OPTIONS: `--require ${join(cwd, 'later.cjs')}` }))
      .code,
  ).toBe(0);
  await step('Compare clocks', 'They agree.', more, '-c', id, '--refute', 'H1');
  await step(
    'Read check',
    'No test of the result.',
    more,
    '-c',
    id,
    '--hypothesis',
    'Ignored result',
    '--confidence',
    'medium',
  );
  const { metadata } = await step(
    ...[
      'Test the result',
      'Old tokens now fail.',
      '-c',
      id,
      '--confidence',
      'certain',
    ],
    ...['--use-assistant-model', '--assistant-model', 'gemini'],
  );

  expect(calls('claude')[1].prompt).toMatch(
    /Seen on one host[^]*Check the expiry[^]*H1 \(refuted/,
  );
  expect(
    Date.parse(metadata.timestamp) - Date.parse(first.metadata.timestamp),
  ).toBeGreaterThan(TWO_DAYS_MS);
  expect(metadata).toMatchObject({
    advice: { ready_to_conclude: true },
    review: { blind_spots: ['Other callers'] },
  });
  expect(await json('show', id, '--json')).toMatchObject({
    phase: 'concluded',
    hypotheses: [{ status: 'refuted' }, { status: 'validated' }],
    confidence_history: [
      { confidence: 'high' },
      { confidence: 'exploring' },
      { confidence: 'medium' },
      { confidence: 'certain', reviewer_confidence: 'high' },
    ],
  });
});
