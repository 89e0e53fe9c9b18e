import type { Change } from '@inquest/contracts';
import { abridge } from '@inquest/text';
import { HOUR_MS, MINUTE_MS } from '../time/zones';
import { timeLiteral } from './periods';
import { selectAs, type Select } from './select';

const ROLLOUT = String.raw`(?i)\b(deploy(ed|ing)|roll(out|back|(ed|ing) (out|back))|scaled up replica set|(starting|started|released?|running)\b.{0,40}\b(version|release|commit|revision)|config\w* (reloaded|changed|updated))`;
const MAX_ROLLOUTS = 5;
/** A line that comes more often than this is routine. */
const MAX_REPEATS = 20;

/** Log lines that announce a new version or configuration in the hour before the onset. */
export async function rolloutsBefore(
  select: Select,
  onset: number,
): Promise<Change[]> {
  const rows = await selectAs<{
    time: string;
    service: string;
    text: string;
    path: string;
    line: number;
  }>(
    select,
    `WITH recent AS NOT MATERIALIZED (
       FROM logs WHERE time BETWEEN ${timeLiteral(onset - HOUR_MS)} AND ${timeLiteral(onset + MINUTE_MS)}
     ), rare AS (
       SELECT template FROM recent GROUP BY template HAVING count(*) <= ${MAX_REPEATS}
     )
     SELECT time, service, text, source AS path, line FROM recent
     WHERE template IN (FROM rare WHERE regexp_matches(template, '${ROLLOUT}'))
     ORDER BY time DESC, source, line LIMIT ${MAX_ROLLOUTS}`,
  );
  return rows.map(({ time, service, text, path, line }) => ({
    kind: 'rollout',
    time,
    service,
    text: abridge(text, 200),
    example: { path, line },
  }));
}
