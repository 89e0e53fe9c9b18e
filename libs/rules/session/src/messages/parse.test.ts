import { describe, expect, it } from '@jest/globals';
import fc from 'fast-check';
import { parseMessage } from './parse';

const plan = (text) => parseMessage(`/deep-planning ${text}`);

describe('a command', () => {
  it.each([
    '--status',
    '—status',
    '–status',
    '—-status',
    '-status',
    '--STATUS',
    'status',
    '\u00a0--status\r\n',
  ])('reads %j as --status', (text) =>
    expect(plan(text)).toEqual({
      kind: 'plan',
      control: 'status',
      settings: {},
      problem: '',
    }),
  );

  it.each([
    '--model a:b',
    '--model=a:b',
    '—model “a:b”',
    '--model ‘a:b’',
    '--model="a:b"',
    '--model „a:b“',
  ])('reads %s', (flag) =>
    expect(plan(`${flag} Why?`)).toEqual({
      kind: 'plan',
      settings: { model: 'a:b' },
      problem: 'Why?',
    }),
  );

  it('adds flags up in any order', () => {
    expect(
      plan(
        '--critic-model c --max-tokens 120k --model m --max_seconds 10m --budget LARGE',
      ).settings,
    ).toEqual({
      model: 'm',
      models: { critic: 'c' },
      budget: 'large',
      limits: { max_tokens: 120_000, max_seconds: 600 },
    });
  });

  it.each([
    ['-- --status is ignored', '--status is ignored'],
    ['— --status is ignored', '--status is ignored'],
    ['-O2 breaks the build', '-O2 breaks the build'],
    ['- one\n- two', '- one\n- two'],
    ['Why is --force “slow” — or not?', 'Why is --force “slow” — or not?'],
    ['status of the cache?', 'status of the cache?'],
  ])('takes %j as a problem', (text, problem) =>
    expect(plan(text)).toEqual({ kind: 'plan', settings: {}, problem }),
  );

  it.each([
    ['--stauts', /no flag `--stauts`.*`--status`/, ''],
    ['--force is ignored', /no flag `--force`/, '--force is ignored'],
    ['--cancel is ignored', /takes no text/, '--cancel is ignored'],
    ['--max-jobs 999 Why?', /from 0 to 256/, 'Why?'],
    ['--model --mode quality Why?', /`--model` takes a model/, 'Why?'],
    ['--mode Why so slow?', /one of standard, quality/, 'Why so slow?'],
    ['--status --cancel', /either/, ''],
  ])('names the fault in %j, and keeps the problem', (text, fault, problem) =>
    expect(plan(text)).toMatchObject({
      fault: expect.stringMatching(fault),
      problem,
    }),
  );

  it.each(['--resume --choice finish', '--choice=finish', '--resume finish'])(
    'reads %s as an answer',
    (text) =>
      expect(plan(text)).toMatchObject({
        control: 'resume',
        choice: 'finish',
        problem: '',
      }),
  );

  it('keeps any text after -- as it is', () => {
    const text = fc.string({
      unit: fc.constantFrom(...'-—"“\'a= \n\t`/😀'),
      minLength: 1,
    });
    fc.assert(
      fc.property(
        text,
        (problem) => plan(`-- ${problem}`).problem === problem.trim(),
      ),
      { seed: 1, numRuns: 500 },
    );
  });
});

it.each([
  '/api/orders is slow',
  '/deep-plannings',
  'see /deep-planning --cancel',
])('%j is a remark', (text) =>
  expect(parseMessage(text)).toEqual({ kind: 'remark', text }),
);

describe('/thinkdeep', () => {
  it('reads what a phone makes of its flags', () => {
    const typed =
      '/thinkdeep —step “Why isn’t it cached?” —findings=‘No header’ -m a:b —confidence Very-High —issues-found ‘[{“severity”: “high”, “description”: “Slow”}]’ —new';
    expect(parseMessage(typed)).toMatchObject({
      is_new: true,
      step: {
        step: 'Why isn’t it cached?',
        findings: 'No header',
        model: 'a:b',
        confidence: 'very_high',
        issues_found: [{ severity: 'high', description: 'Slow' }],
      },
    });
  });

  it('keeps the lines of a bare question', () =>
    expect(
      parseMessage('/thinkdeep Why?\n  x = "1" - 2 --model a:b').step,
    ).toMatchObject({ step: 'Why?\n  x = "1" - 2', model: 'a:b' }));

  it('lists the flags after an unknown one', () =>
    expect(parseMessage('/thinkdeep Why? --confidnce high').fault).toMatch(
      /confidnce.*`--confidence`/,
    ));
});
