import { describe, expect, it } from '@jest/globals';
import { canonicalGitUrl, withCommit } from './git-url';

describe('canonicalGitUrl', () => {
  it.each([
    'https://github.com/acme/shop',
    ' https://GitHub.com/acme/shop.git/ ',
    'https://me:token@github.com/acme/shop?tab=readme#top',
    'git@github.com:acme/shop.git',
    'ssh://git@github.com:22/acme/shop',
    'github.com/acme/shop',
  ])('gives one address for %j', (written) =>
    expect(canonicalGitUrl(written)).toBe('https://github.com/acme/shop.git'),
  );

  it("keeps another host's scheme, port and path", () =>
    expect(canonicalGitUrl('http://git.example.com:8080/a/b/')).toBe(
      'http://git.example.com:8080/a/b',
    ));

  it.each([
    '/srv/shop',
    '../shop',
    'C:\\shop',
    'file:///srv/shop',
    'ext::sh',
    '--mirror',
    'https://github.com',
    '',
  ])('gives none for %j', (written) =>
    expect(canonicalGitUrl(written)).toBeUndefined(),
  );
});

describe('withCommit', () => {
  const citation = {
    kind: 'file',
    path: 'docs/a #1.md',
    start_line: 3,
    end_line: 5,
  };
  const file = 'c0ffee/docs/a%20%231.md?plain=1';

  it.each([
    [
      'https://github.com/a/b.git',
      5,
      `https://github.com/a/b/blob/${file}#L3-L5`,
    ],
    ['https://github.com/a/b.git', 3, `https://github.com/a/b/blob/${file}#L3`],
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
      withCommit({ ...citation, end_line }, { git_url, commit: 'c0ffee' }),
    ).toEqual({ ...citation, kind: 'commit', end_line, commit: 'c0ffee', url }),
  );

  it('leaves a citation of a source as it is', () => {
    const workspace = {
      git_url: 'https://github.com/a/b.git',
      commit: 'c0ffee',
    };
    const copy = { ...citation, kind: 'snapshot' };
    expect(withCommit(copy, workspace)).toBe(copy);
  });
});
