import { describe, expect, it } from '@jest/globals';
import fc from 'fast-check';
import { fileFeatures } from './features';
import { FileIndex } from './file-index';
import { parseQuery } from './query';

function indexOf(files) {
  const index = new FileIndex();
  for (const [path, text] of Object.entries(files))
    index.set(path, fileFeatures(path, [text]));
  return index;
}

const rank = (index, query) => index.rank(parseQuery(query), 10).files;
const best = (files, query) => rank(indexOf(files), query)[0]?.path;

describe('FileIndex', () => {
  it('puts a definition before its uses', () => {
    const files = {
      'a.go': 'settleHold(settleHold(x))',
      'b.go': 'func settleHold(hold Hold, ledger Ledger) error {',
    };
    expect(best(files, 'What does settleHold do?')).toBe('b.go');
  });

  it.each([
    'a_test.go',
    'a.spec.ts',
    'ATest.java',
    'tests/a.rs',
    'README.md',
    'vendor/a.go',
  ])('puts source before %s', (other) => {
    expect(best({ [other]: 'retry', 'z.go': 'retry' }, 'retries')).toBe('z.go');
  });

  it.each(['pay_test.go', 'tests/test_pay.py', 'pay.spec.ts', 'payTest.java'])(
    'lets a match in %s speak for the code that it covers',
    (test) => {
      const files = { 'cart.go': 'refund', 'pay.go': 'refund' };
      expect(best(files, 'refund')).toBe('cart.go');
      expect(best({ ...files, [test]: 'refund' }, 'refund')).toBe('pay.go');
    },
  );

  it('finds a file by its name alone', () => {
    expect(best({ 'a.rs': 'x', 'rate_limit.rs': 'y' }, 'rate limiting')).toBe(
      'rate_limit.rs',
    );
  });

  it.each([
    ['File "/srv/app/pay/core.py", line 3, in run', 'py'],
    ['at run (C:\\app\\pay\\core.ts:3:9)', 'ts'],
    ['\t/go/src/app/pay/core.go:3 +0x1d', 'go'],
  ])('follows the frame %s', (frame, extension) => {
    const meant = `src/pay/core.${extension}`;
    const files = {
      [`src/cart/core.${extension}`]: 'refund',
      'src/pay/core.c': 'refund',
      [meant]: 'refund',
    };
    expect(best(files, `Refund fails\n${frame}`)).toBe(meant);
  });

  it('finds nothing for words that no file has', () => {
    expect(best({ 'a.ts': 'retry' }, 'How is the zebra?')).toBeUndefined();
  });

  it('ranks after any edits as a new index would', () => {
    const edit = fc.tuple(
      fc.constantFrom('a.ts', 'b.ts', 'c.ts', 'hold.ts'),
      fc.constantFrom(undefined, 'hold', 'hold hold token', 'class Token {'),
    );
    fc.assert(
      fc.property(fc.array(edit, { size: 'medium' }), (edits) => {
        const index = new FileIndex();
        const files = {};
        for (const [path, text] of edits) {
          if (text) index.set(path, fileFeatures(path, [(files[path] = text)]));
          else if (delete files[path]) index.delete(path);
        }
        const query = 'hold a Token';
        expect(rank(index, query)).toEqual(rank(indexOf(files), query));
      }),
      { seed: 1 },
    );
  });
});
