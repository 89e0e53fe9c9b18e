import type {
  IncidentComparison,
  OnsetHint,
  Refusal,
  Suspect,
  TableCatalog,
  TimeSettings,
} from '@inquest/contracts';
import { timestamp } from '@inquest/text';
import type { Finding } from './finding';
import { logShifts } from './log-shifts';
import { metricShifts } from './metric-shifts';
import { findOnset } from './onset';
import { Periods } from './periods';
import { familyOf, rank, type Ranked } from './rank';
import { rolloutsBefore } from './rollouts';
import { TIMED_TABLES, type Select, type TimedTable } from './select';
import { shiftOf } from './shift';
import { callsIn, loggedLatency, spanShifts } from './span-shifts';

const MAX_SUSPECTS = 5;
const MAX_SHIFTS = 3;

export interface CompareRequest {
  catalog: TableCatalog;
  times: TimeSettings;
  onset?: OnsetHint;
  /** Rows from this time on are left out. */
  until?: number;
}

/** What changed around an onset, and in which service. */
export async function compare(
  select: Select,
  request: CompareRequest,
): Promise<IncidentComparison | Refusal> {
  const { catalog, times, until } = request;
  const tables = TIMED_TABLES.filter((name) =>
    catalog.tables.some((it) => it.name === name),
  );
  const onset = await findOnset(select, tables, request.onset, times);
  if ('code' in onset)
    return { ...onset, message: [onset.message, ...catalog.notes].join('\n') };

  const notes = [...onset.notes, ...catalog.notes];
  const periods: Partial<Record<TimedTable, Periods>> = {};
  for (const table of tables) {
    periods[table] = await Periods.of(select, table, onset.time, until);
    if (
      !periods[table] &&
      catalog.tables.some(({ name, rows }) => name === table && rows > 0)
    )
      notes.push(
        `The ${table} were not compared: they need timed rows on both sides of the onset.`,
      );
  }
  const { logs, spans, metrics } = periods;
  const findings: Finding[] = [
    ...(logs ? await logShifts(select, logs, !!spans) : []),
    ...(logs ? await loggedLatency(select, logs) : []),
    ...(spans ? await spanShifts(select, spans) : []),
    ...(metrics ? await metricShifts(select, metrics) : []),
  ];
  const ranked = rank(findings, spans ? await callsIn(select) : []);
  const suspects: Suspect[] = [];
  for (const each of ranked.slice(0, MAX_SUSPECTS))
    suspects.push(await suspectOf(select, each));
  return {
    onset: timestamp(onset.time),
    onset_from: onset.from,
    summary:
      (logs ?? spans ?? metrics)
        ? summaryOf(suspects, !!spans)
        : 'Nothing could be compared.',
    suspects,
    changes: await rolloutsBefore(select, onset.time),
    notes,
  };
}

/** The strongest of each family comes before the second of any. */
async function suspectOf(
  select: Select,
  { service, score, findings }: Ranked,
): Promise<Suspect> {
  const leads = findings.filter(
    (it) => findings.find((other) => familyOf(other) === familyOf(it)) === it,
  );
  const shifts = [];
  for (const finding of [...new Set([...leads, ...findings])].slice(
    0,
    MAX_SHIFTS,
  ))
    shifts.push(await shiftOf(select, finding));
  return { service, score: Number(score.toFixed(3)), shifts };
}

function summaryOf([first]: Suspect[], has_spans: boolean): string {
  if (!first)
    return 'Nothing unusual: no log template, span or metric changed by more than chance would explain.';
  if (first.shifts.some(({ is_symptom }) => !is_symptom))
    return `The likeliest cause is in ${first.service}.`;
  const wanted = has_spans
    ? 'the logs and metrics of what it depends on'
    : 'traces, or the logs of what it calls';
  return `This shows only symptoms, most of all in ${first.service}. The cause may be in something that it calls, or on the way there. Include ${wanted}.`;
}
