import { describe, expect, it } from '@jest/globals';
import { visibleText } from './terminal-codes';

describe('visibleText', () => {
  it.each([
    ['colours', '\x1b[1;31mdead\x1b[38:5:196mlock\x1b[m\x0f'],
    ['cursor moves', '\x1b[?25l\x1b[2K\x1b7deadlock\x1b8\x1b[0 q'],
    ['a link', '\x1b]8;;https://a.example\x1b\\deadlock\x1b]8;;\x1b\\'],
    ['a title', '\x1b]0;build\x07deadlock'],
    ["Buildkite's times", '\x1b_bk;t=1700000000\x07deadlock'],
    ['a character set', 'deadlock\x1b(B'],
    ['eight-bit codes', '\x9b31mdeadlock\x9b0m'],
    ['a lone escape', '\x1bdeadlock'],
    ['leading NULs', '\0\0\0deadlock'],
    ['UTF-16 with no mark', Buffer.from('deadlock', 'utf16le').toString()],
  ])('drops %s from any file', (_, text) =>
    expect(visibleText('a.py', text)).toBe('deadlock'),
  );

  it.each([
    ...String.raw`\u001b \\u001B \x1b \033 \e \u{1b}`.split(' '),
    ...'^[ #033 %1B &#27; ␛ <ESC> ESC'.split(' '),
  ])('drops codes spelled with %s from a log, but not from source', (esc) => {
    const text = `${esc}[1;31mdeadlock${esc}[0m${esc}[K`;
    for (const log of ['app.log.2.gz', 'events.json', 'stdin'])
      expect(visibleText(log, text)).toBe('deadlock');
    expect(visibleText('logs/colours.py', text)).toBe(text);
  });

  it('keeps every line, and a NUL that source means', () => {
    expect(visibleText('a.log', '\x1b]0;a\nb\x07\n\x1b[\nc')).toMatch(
      /a\nb.\n.?\nc$/,
    );
    expect(visibleText('a.js', "a + '\0' + b")).toBe("a + '\0' + b");
  });
});
