import { describe, expect, it } from '@jest/globals';
import fc from 'fast-check';
import { MAX_LINE_LENGTH, splitPassages } from './passages';

describe('splitPassages', () => {
  it('starts a passage at the comment above a definition', () => {
    const body = Array(40).fill('  total = total + amount;');
    const lines = [
      'function a() {',
      ...body,
      '}',
      '// Why.',
      'function b() {}',
    ];
    expect(splitPassages(lines)).toEqual([
      { start_line: 1, end_line: 42 },
      { start_line: 43, end_line: 44 },
    ]);
  });

  it('puts each line of text in one passage, and a minified line in several', () => {
    const minified = 'x'.repeat(MAX_LINE_LENGTH + 1);
    const line = fc.constantFrom(
      '',
      '# A',
      'def a():',
      'y'.repeat(500),
      minified,
    );
    fc.assert(
      fc.property(fc.array(line, { size: 'medium' }), (lines) => {
        const covered = splitPassages(lines).flatMap(
          ({ start_line, end_line, part }) =>
            part?.text ?? lines.slice(start_line - 1, end_line),
        );
        expect(covered.join('')).toBe(lines.join(''));
        expect(covered).not.toContain(minified);
      }),
      { seed: 1 },
    );
  });
});
