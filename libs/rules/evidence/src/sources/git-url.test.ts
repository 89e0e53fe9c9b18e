import { describe, expect, it } from '@jest/globals';
import { canonicalGitUrl } from './git-url';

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
