import {
  isRefusal,
  type Change,
  type IncidentComparison,
} from '@inquest/contracts';
import type { Placed } from '@inquest/rules/evidence';
import { maskSecrets } from '@inquest/secrets';
import { abridge, timestamp } from '@inquest/text';
import type { Git } from './git';
import type { Opener } from './repository';

const WEEK_MS = 7 * 24 * 3_600_000;
const MAX_COMMITS = 5;

/** The last commits of the week before the onset. Each has the first suspect that its paths or its repository name. */
export async function commitsBefore(
  withGit: Opener<Git>,
  { prefix, commit: head = 'HEAD' }: Placed,
  { onset, suspects }: IncidentComparison,
): Promise<Change[]> {
  const time = Date.parse(onset);
  const log = await withGit((git) =>
    git.ask(
      ...['log', '--first-parent', '--name-only', '--format=%x00%H %ct %s'],
      ...[`--since=${timestamp(time - WEEK_MS)}`, `--until=${timestamp(time)}`],
      ...[`--max-count=${MAX_COMMITS}`, head, '--', '.'],
    ),
  ).catch((error: unknown) => {
    // A comparison is still of use with no git, or while its host is down.
    if (!isRefusal(error, 'workspace_missing')) throw error;
  });
  const commits = (log ?? '').matchAll(/\0(\w+) (\d+) (.*)([^\0]*)/g);
  return [...commits].map(([, commit, seconds, subject = '', paths = '']) => {
    const names = `${prefix}${paths}`.split(/[\n/.]/);
    const text = abridge(maskSecrets(subject).text, 200);
    return {
      kind: 'commit',
      time: timestamp(Number(seconds) * 1000),
      text: prefix ? `${prefix.slice(0, -1)}: ${text}` : text,
      commit,
      service: suspects.find(({ service }) => names.includes(service))?.service,
    };
  });
}
