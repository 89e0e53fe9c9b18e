import { isRefusal, type Change } from '@inquest/contracts';
import { maskSecrets } from '@inquest/secrets';
import { abridge, timestamp } from '@inquest/text';
import type { Git } from './git';

const WEEK_MS = 7 * 24 * 3_600_000;
const MAX_COMMITS = 5;

/** The last commits of the week before a time. Each has the first of these services that its paths name. */
export async function commitsBefore(
  git: Git,
  time: number,
  services: string[],
): Promise<Change[]> {
  const log = await git
    .ask(
      ...['log', '--first-parent', '--name-only', '--format=%x00%H %ct %s'],
      ...[`--since=${timestamp(time - WEEK_MS)}`, `--until=${timestamp(time)}`],
      ...[`--max-count=${MAX_COMMITS}`, '--', '.'],
    )
    .catch((error: unknown) => {
      // A comparison is still of use on an executor with no git.
      if (!isRefusal(error, 'workspace_missing')) throw error;
    });
  const commits = (log ?? '').matchAll(/\0(\w+) (\d+) (.*)([^\0]*)/g);
  return [...commits].map(([, commit, seconds, subject = '', paths = '']) => ({
    kind: 'commit',
    time: timestamp(Number(seconds) * 1000),
    text: abridge(maskSecrets(subject).text, 200),
    commit,
    service: services.find((name) => paths.split(/[\n/.]/).includes(name)),
  }));
}
