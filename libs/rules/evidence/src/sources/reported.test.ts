import { describe, expect, it } from '@jest/globals';
import { asReported } from './reported';

const citation = {
  kind: 'file',
  path: 'docs/a #1.md',
  start_line: 3,
  end_line: 5,
};
const file = 'c0ffee/docs/a%20%231.md?plain=1';
const GITHUB = 'https://github.com/a/b';
const checkout = { subfolder: 'api/', remote: { git_url: `${GITHUB}.git` } };

describe('asReported', () => {
  it.each([
    [`${GITHUB}.git`, 5, `${GITHUB}/blob/${file}#L3-L5`],
    [`${GITHUB}.git`, 3, `${GITHUB}/blob/${file}#L3`],
    [
      'https://gitlab.com/a/b/c.git',
      5,
      `https://gitlab.com/a/b/c/-/blob/${file}#L3-5`,
    ],
    [
      'https://gitlab.example.com/a/b',
      3,
      `https://gitlab.example.com/a/b/-/blob/${file}#L3`,
    ],
    ['https://git.example.com/a/b', 5, undefined],
  ])('links to the lines on %s', (git_url, end_line, url) =>
    expect(
      asReported({ ...citation, end_line }, { git_url, commit: 'c0ffee' }),
    ).toEqual([
      { ...citation, kind: 'commit', end_line, commit: 'c0ffee', url },
    ]),
  );

  it('leaves a citation of a copy as it is', () => {
    const copy = { ...citation, kind: 'snapshot' };
    expect(asReported(copy, { git_url: GITHUB, commit: 'c0ffee' })).toEqual([
      copy,
    ]);
  });

  it("gives a further repository's file its own commit and host", () => {
    const more = [{ name: 'b', git_url: GITHUB, commit: 'c0ffee' }];
    const path = `@repos/b/${citation.path}`;
    expect(
      asReported({ ...citation, path }, { path: '/a', more }),
    ).toMatchObject([
      { path, commit: 'c0ffee', url: `${GITHUB}/blob/${file}#L3-L5` },
    ]);
  });

  it.each([
    [
      'a.py@0123abcd',
      ['c0ffee'],
      'a.py',
      `${GITHUB}/blob/c0ffee/api/a.py?plain=1#L3-L5`,
    ],
    ['a.py@0123abcd^', [], 'a.py', undefined],
    [
      '@commits/0123abcd',
      ['c0ffee'],
      '@commits/0123abcd',
      `${GITHUB}/commit/c0ffee`,
    ],
  ])(
    'gives %s its real path, and a link only if it is pushed',
    (shown, pushed, path, url) => {
      const read = { ...citation, kind: 'commit', commit: 'c0ffee' };
      expect(
        asReported(
          { ...read, path: shown, provenance: { pushed } },
          { checkout },
        ),
      ).toEqual([{ ...read, path, url }]);
    },
  );
});
