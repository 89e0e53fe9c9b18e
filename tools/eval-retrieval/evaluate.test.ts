import { afterAll, expect, it } from '@jest/globals';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { evaluate } from './evaluate';
import { readQuestions } from './questions';
import { table } from './table';

const trees = mkdtempSync(join(tmpdir(), 'inquest-eval-'));
const file = join(trees, 'questions.jsonl');
afterAll(() => rmSync(trees, { recursive: true }));

it('scores inquest and the baseline apart', async () => {
  mkdirSync(join(trees, 'c1'));
  writeFileSync(join(trees, 'c1/a.go'), 'retry\n');
  writeFileSync(join(trees, 'c1/a_test.go'), 'retry retry\n');
  const row = {
    source: 's',
    id: '1',
    commit: 'c1',
    question: 'retry',
    gold_files: ['a.go'],
  };
  writeFileSync(file, `${JSON.stringify(row)}\r\n\r\n`);
  expect(table(await evaluate(await readQuestions(file), trees))).toContain(
    '| s | all | 1 | 100.0 (0.0) | 100.0 (100.0) | 100.0 (0.0) | 100.0 (100.0) | 6 |',
  );
});

it('names the line that is not a question', async () => {
  writeFileSync(file, '\n{"id": "1"}');
  await expect(readQuestions(file)).rejects.toThrow(/Line 2 .*gold_files/s);
});
