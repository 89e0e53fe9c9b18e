import { makeWorkspace, Repository } from '@inquest/testing';
import { describe, expect, it } from '@jest/globals';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { filesToFreeze, freeze } from './freeze';
import { isValid } from './measure';
import { pairsOf } from './pairs';
import { readSuite } from './problems';
import { blindSheet } from './sheet';
import { schedule } from './trial';

const SHIPPED = 'tools/eval/problems.yaml';
const ONE =
  'problems:\n  - id: 1.10\n    question: Why?\n    gold_files: .\\src\\a.py\n    rubric:\n      - Because.\n';
const read = (text) =>
  readSuite(join(makeWorkspace({ 'p.yaml': text }), 'p.yaml'));

describe('the shipped problems', () => {
  it('name gold files that exist, in a tree that holds no point of a rubric', async () => {
    const suite = await readSuite(SHIPPED);
    const files = await filesToFreeze('.', SHIPPED, suite);
    expect(suite.problems).toHaveLength(4);
    expect(files).toEqual(
      expect.arrayContaining(suite.problems.flatMap((each) => each.gold_files)),
    );
    const points = suite.problems.flatMap(({ rubric }) => rubric);
    const telling = files.filter((path) => {
      const text = readFileSync(path, 'utf8');
      return points.some((point) => text.includes(point));
    });
    expect(telling).toEqual([]);
  });
});

describe('a file of problems', () => {
  it.each([
    `\ufeff${ONE.replaceAll('\n', '\r\n')}`,
    ONE.replaceAll('\n', '\r'),
    ONE.replaceAll(': ', ':\u00a0'),
  ])('is read as people save it (%#)', async (text) => {
    expect((await read(text)).problems).toEqual([
      {
        id: '1.10',
        question: 'Why?',
        gold_files: ['src/a.py'],
        rubric: ['Because.'],
      },
    ]);
  });

  it.each([
    [
      ONE.replace('Because.', 'Says: no'),
      'rubric[0] must be text; put it in quotes',
    ],
    [ONE.replace('gold_files', 'gold'), 'gold is not a known field'],
    [ONE + ONE.replace('problems:\n', ''), 'an id of their own'],
    [Buffer.from(`\ufeff${ONE}`, 'utf16le'), 'UTF-8'],
  ])('is refused with the cause (%#)', (text, cause) =>
    expect(read(text)).rejects.toThrow(cause),
  );

  it('stays out of its own tree, which later edits do not reach', async () => {
    const repository = new Repository();
    const file = join(repository.path, 'p.yaml');
    repository.write({ 'p.yaml': ONE });
    const suite = await readSuite(file);
    await expect(filesToFreeze(repository.path, file, suite)).rejects.toThrow(
      'gold file src/a.py',
    );

    repository.write({ 'src/a.py': 'one\ntwo = 2\n' });
    const files = await filesToFreeze(repository.path, file, suite);
    expect(files).toEqual(['src/a.py']);
    const tree = freeze(repository.path, files, makeWorkspace());
    repository.write({ 'src/a.py': 'three\n' });
    expect(freeze(repository.path, files, makeWorkspace()).digest).not.toBe(
      tree.digest,
    );
    const at = (line) => ({
      path: 'src/a.py',
      start_line: line,
      end_line: line,
      quote: 'two = 2',
    });
    expect([1, 2].map((line) => isValid(at(line), tree.path))).toEqual([
      false,
      true,
    ]);
  });
});

it('lets each arm go first in turn', () => {
  const slots = schedule([{ id: 'a' }], 4).map(({ slot }) => slot.arm[0]);
  expect(slots.join('')).toBe('sqpnqpnspnsqnsqp');
});

const solver = { role: 'solver', model: 'm', thinking_mode: 'low' };
const trial = (arm, run = {}, failure = null) => ({
  problem_id: 'a',
  repeat: 1,
  arm,
  failure,
  run: {
    analysed: true,
    models: [solver],
    limits: { max_tokens: 9 },
    tokens: 5,
    estimated_tokens: 0,
    steps: [],
    ...run,
  },
});

it.each([
  [
    { models: [solver, { ...solver, role: 'alternative', model: 'n' }] },
    null,
    [],
  ],
  [
    { models: [{ ...solver, model: 'n' }] },
    null,
    ["the solver's model differs"],
  ],
  [
    { models: [{ ...solver, thinking_mode: 'max' }] },
    null,
    ["the solver's thinking mode differs"],
  ],
  [{ limits: { max_tokens: 10 } }, null, ['max_tokens differs']],
  [
    { estimated_tokens: 2 },
    null,
    ['tokens are reported in one and partly estimated in the other'],
  ],
  [{ analysed: false }, null, ['no model took part in quality']],
  [{}, 'No key.', ['quality failed']],
])(
  'judges a pair in which one has %j and the failure %j',
  (run, failure, reasons) => {
    expect(
      pairsOf([trial('quality', run, failure), trial('standard')]),
    ).toMatchObject([
      {
        arms: ['standard', 'quality'],
        comparable: reasons.length === 0,
        reasons,
      },
    ]);
  },
);

it('shuffles the sheet, and its key says whose each answer is', () => {
  const answers = {
    standard: 'Red [C1].',
    quality: 'Green [C1, C2].',
    no_tools: 'Blue.',
  };
  const trials = Object.entries(answers).map(([arm, answer]) =>
    trial(arm, { answer }),
  );
  const firsts = Array.from({ length: 100 }, () => {
    const { sheet, key } = blindSheet(
      [{ id: 'a', question: 'Why?', rubric: ['So.'] }],
      trials,
    );
    for (const [label, { arm }] of Object.entries(key))
      expect(sheet).toContain(
        `Answer ${label}\n\n> ${/\w+/.exec(answers[arm])}.\n\n- [ ] So.`,
      );
    return key['1.1'].arm;
  });
  expect(new Set(firsts).size).toBe(3);
});
