import type {
  OnsetHint,
  OnsetOrigin,
  Refusal,
  TimeSettings,
} from '@inquest/contracts';
import { timestamp } from '@inquest/text';
import { onsetInData } from './data-onset';
import { selectAs, type Select, type TimedTable } from './select';
import { readOnset, type TimeRange } from './written-onset';

export interface Onset {
  time: number;
  from: OnsetOrigin;
  notes: string[];
}

/** The time that was named, or else the one that the data shows. Only a time in a request must fit the files. */
export async function findOnset(
  select: Select,
  tables: TimedTable[],
  hint: OnsetHint | undefined,
  settings: TimeSettings,
): Promise<Onset | Refusal> {
  const [range] = await selectAs<TimeRange>(
    select,
    `SELECT epoch_ms(min(time)) AS first, epoch_ms(max(time)) AS last
     FROM (${tables.map((table) => `SELECT time FROM ${table}`).join(' UNION ALL ')}) HAVING first IS NOT NULL`,
  );
  if (!range)
    return refusal(
      'sources',
      'No row of these files has a time, so there is nothing to compare.',
    );
  const notes: string[] = [];
  if (hint) {
    const time = readOnset(hint.text, range, settings);
    if (time !== undefined && range.first < time && time <= range.last)
      return { time: Math.floor(time), from: hint.from, notes };
    const cause =
      time === undefined
        ? `${hint.text} is not one certain time. Write it like 2026-01-05T14:00Z.`
        : `The files run from ${timestamp(range.first)} to ${timestamp(range.last)}, so they have nothing ${time > range.last ? 'after' : 'before'} ${timestamp(time)}. Check the onset and --timezone.`;
    if (hint.from === 'request') return refusal('onset', cause);
    notes.push(`The time in the ${hint.from} was not used. ${cause}`);
  }
  const time = await onsetInData(select, tables, range);
  if (time !== undefined) return { time, from: 'data', notes };
  return refusal(
    'onset',
    [
      ...notes,
      'Nothing unusual starts in these files. To compare around a time, give --onset.',
    ].join(' '),
  );
}

const refusal = (field: string, message: string): Refusal => ({
  code: 'invalid_input',
  field,
  message,
});
