import { describe, expect, it } from '@jest/globals';
import { surroundingsOf } from './blocks';
import { linesIn, textOf } from './lines';
import { anchorIn, recheckCitation } from './recheck';

const FILE = `import os
TIMEOUT = 30
RETRIES = 2

def pay(card):
    if card.expired:
        log(card)
        return None
    return charge(card)

def refund(card):
    if card.expired:
        return None
    return credit(card)
`;

function cite(start_line, end_line = start_line, text = FILE) {
  const lines = linesIn(text);
  const cited = lines.slice(start_line - 1, end_line);
  const artifact = {
    start_line,
    text: textOf(cited),
    surroundings: surroundingsOf(lines, start_line - 1, end_line),
  };
  const span = { start_line, end_line };
  return {
    ...span,
    quote: cited.join('\n'),
    anchor: anchorIn(artifact, span),
    digest: text,
    status: 'current',
  };
}

function after(citation, text) {
  const { status, start_line } = recheckCitation(citation, {
    lines: linesIn(text),
    digest: text,
  });
  return status === 'moved' ? `moved to ${start_line}` : status;
}

describe('a cited line', () => {
  it.each([
    'TIMEOUT = 3000',
    'OLD_TIMEOUT = 30',
    '# TIMEOUT = 30',
    'TIMEOUT=30',
    '"""\nTIMEOUT = 30\n"""',
  ])('is stale once it is %j', (now) =>
    expect(after(cite(2), FILE.replace('TIMEOUT = 30', now))).toBe('stale'),
  );

  it('is stale once it has left its block, or its block has changed', () => {
    expect(after(cite(7), FILE.replace('        log', '    log'))).toBe(
      'stale',
    );
    expect(after(cite(7), FILE.replace('card.expired', 'card.valid'))).toBe(
      'stale',
    );
  });

  it('is never taken for a look-alike', () => {
    expect(after(cite(8), FILE.replace('        return None\n', ''))).toBe(
      'stale',
    );
    expect(after(cite(6), FILE.replace(/def pay[^]*?\n\n/, ''))).toBe('stale');
    const settings = '[dev]\ntimeout = 30\n[prod]\ntimeout = 30\n';
    expect(after(cite(2, 2, settings), '[prod]\ntimeout = 30\n')).toBe('stale');
  });

  it('follows its code, and outlives edits around it', () => {
    expect(after(cite(13), `# One.\n# Two.\n${FILE}`)).toBe('moved to 15');
    expect(after(cite(5, 9), FILE.replace('RETRIES', 'LIMIT = 1\nTRIES'))).toBe(
      'moved to 6',
    );
    expect(
      after(cite(2), FILE.replace('os', 'sys').replace('= 2', '= 3')),
    ).toBe('current');
  });

  it('goes back to its place when the edit is undone', () => {
    const moved = recheckCitation(cite(2), {
      lines: linesIn(`\n${FILE}`),
      digest: 'other',
    });
    expect(after(moved, FILE)).toBe('moved to 2');
  });
});

describe('a citation of format 1 that quotes part of a line', () => {
  const released = { ...cite(2), quote: '= 30', anchor: undefined };

  it('stays current in an unchanged file', () =>
    expect(after(released, FILE)).toBe('current'));

  it('is compared by its whole line where its artifact tells that', () => {
    const anchor = anchorIn(
      { start_line: 1, text: FILE, digest: 'of a part' },
      released,
    );
    expect(after({ ...released, anchor }, `# One.\n${FILE}`)).toBe(
      'moved to 3',
    );
    expect(after({ ...released, anchor }, FILE.replace('30', '3000'))).toBe(
      'stale',
    );
    expect(after(released, FILE.replace('30', '3000'))).toBe('stale');
  });
});
