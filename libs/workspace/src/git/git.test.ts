import { expect, it } from '@jest/globals';
import { Git, GitStopped } from './git';

it('starts no git once its time is up', async () => {
  const missing = new Git({ folder: '.', env: { PATH: '/nowhere' } });
  await expect(missing.run('version')).rejects.toThrow('cannot run git');
  await expect(
    missing.until(AbortSignal.abort()).run('version'),
  ).rejects.toThrow(GitStopped);
});
