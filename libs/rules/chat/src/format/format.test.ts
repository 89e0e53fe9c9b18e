import { describe, expect, it } from '@jest/globals';
import fc from 'fast-check';
import { Lexer, walkTokens } from 'marked';
import { commonmark } from './commonmark';
import { chatParts } from './parts';
import { render } from './render';
import { split } from './split';

const PLATFORMS = [
  ['slack', 3000],
  ['mattermost', 16_383],
  ['discord', 2000],
];

const texts = (platform, markdown) =>
  chatParts(platform, { markdown, buttons: [] })
    .map((part) => JSON.parse(part))
    .map((post) => post.message ?? post.content ?? post.blocks[0].text.text);

const PIECES = [
  ...['@channel', '@', 'here', '<!here>', '<@U1>', '<script>', '&', '&#64;all'],
  ...[
    '![x](http://a.test/x)',
    '[a](http://a.test)',
    'http:',
    '//a.test',
    'www.a.test',
  ],
  ...[
    '`',
    '``',
    '```',
    '\n```\n',
    '~~~',
    '*',
    '**',
    '_',
    '\\',
    '|',
    '\u001b',
    '😀',
  ],
  ...['\n', '\n\n', '\n- ', '\n> ', '\n# ', '\n1. ', '\n    ', ' ', 'word'],
  ...['x'.repeat(1900), '<&'.repeat(900), 'a line of words\n'.repeat(90)],
];
const markdown = fc
  .array(fc.constantFrom(...PIECES), { maxLength: 30, size: 'max' })
  .map((pieces) => pieces.join(''));

function liveIn(text) {
  const live = [];
  walkTokens(Lexer.lex(text), ({ type, raw, tokens }) => {
    const mentions = type === 'text' && !tokens && /@\w/.test(raw);
    if (mentions || ['link', 'image', 'html'].includes(type)) live.push(raw);
  });
  return live;
}

describe.each(PLATFORMS)('on %s', (platform, limit) => {
  it('any text gives parts within the limit, with balanced fences and nothing live', () =>
    fc.assert(
      fc.property(markdown, (whole) => {
        for (const text of texts(platform, whole)) {
          expect(text.length).toBeLessThanOrEqual(limit);
          expect(text.isWellFormed()).toBe(true);
          expect(text).not.toContain('\u001b');
          expect(text.split('```').length % 2).toBe(1);
          if (platform === 'slack')
            expect(text).not.toMatch(/<|&(?!amp;|lt;|gt;)/);
          else expect(liveIn(text)).toEqual([]);
        }
      }),
      { seed: 7, numRuns: 300 },
    ));

  it('a very long line loses no character', () => {
    const line = 'é😀'.repeat(9000);
    expect(texts(platform, line).join('').replaceAll('\n', '')).toBe(line);
  });
});

it('closes a fence that lies across a cut, and opens it again', () => {
  expect(split('Look:\n```\none = 1\ntwo = 2\n```\nDone.', 26)).toEqual([
    'Look:\n```\none = 1\n```',
    '```\ntwo = 2\n```\nDone.',
  ]);
});

it('leaves no empty block before a cut', () => {
  expect(split('Twelve chars\n```\none = 1\n```', 22)).toEqual([
    'Twelve chars',
    '```\none = 1\n```',
  ]);
});

const REPORT = [
  '# Why \\<b\\>?',
  '**Answered.** See `a < b` and *this*.',
  '- one\n  - two\n\n    ```py\n    @route\n    ```',
].join('\n\n');

it("writes Slack's own markup", () => {
  expect(texts('slack', REPORT)).toEqual([
    '*Why &lt;b&gt;?*\n\n*Answered.* See `a &lt; b` and _this_.\n\n• one\n  • two\n```\n@route\n```',
  ]);
});

it('leaves code as it is elsewhere, so that it can be copied', () => {
  expect(render(REPORT, commonmark)).toBe(
    '**Why \\<b\\>?**\n\n**Answered.** See `a < b` and *this*.\n\n- one\n  - two\n```\n@route\n```',
  );
});
