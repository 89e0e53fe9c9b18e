import { byteLength } from '@inquest/contracts';
import { describe, expect, it } from '@jest/globals';
import { repositoryMap } from './repository-map';

describe('repositoryMap', () => {
  it('names the ends of a chain of folders, and the files at the root', () => {
    const sources = ['A', 'B', 'C'].map(
      (name) => `src/main/java/acme/${name}.java`,
    );
    expect(
      repositoryMap([...sources, 'pom.xml'])
        .split('\n')
        .slice(1),
    ).toEqual(['src/ 3', 'src/main/java/acme/ 3', 'At the root: pom.xml']);
  });

  it('stays within 1 KiB, and keeps a small top folder', () => {
    const paths = Array.from(
      { length: 5000 },
      (_, at) => `packages/größe-${at % 500}/${at}.ts`,
    );
    const map = repositoryMap([...paths, 'deploy/app.yaml']);
    expect(byteLength(map)).toBeLessThanOrEqual(1024);
    expect(map).toContain('deploy/ 1');
  });
});
