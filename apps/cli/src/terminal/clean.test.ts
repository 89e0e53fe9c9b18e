import { describe, expect, it } from '@jest/globals';
import { clean, cleanAll, safeJson } from './clean';

describe('untrusted text', () => {
  it.each([
    ['a colour', 'a\x1b[31mb\x1b[0m', 'ab'],
    ['a clipboard write', 'a\x1b]52;c;aGk=\x07b', 'ab'],
    ['an 8-bit escape', 'a\x9b2Jb', 'ab'],
    ['overwriting', 'a\r\b\0b', 'ab'],
    ['reordering', 'a\u202eb\u2066', 'ab'],
    ['nothing else', 'é\t世界 👩‍💻\r\n<b>', 'é\t世界 👩‍💻\n<b>'],
  ])('loses %s', (_, text, cleaned) => expect(clean(text)).toBe(cleaned));

  it('is cleaned at any depth', () => {
    expect(cleanAll({ a: [{ b: '\x1b[2Jx' }], n: 1 })).toEqual({
      a: [{ b: 'x' }],
      n: 1,
    });
  });

  it('stays whole in JSON, with every control escaped', () => {
    const body = { text: '\x1b\x7f\x9b\u202e' };
    expect(safeJson(body)).toBe('{"text":"\\u001b\\u007f\\u009b\\u202e"}');
  });
});
