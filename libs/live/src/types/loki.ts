import { counted, timestamp } from '@inquest/text';
import { z } from 'zod';
import { namedQueries, narrowBy, narrowing, withLabels } from '../labels';
import { labelFields, type LiveRecord } from '../reply';
import { Labels, Matrix, seriesReply, stepsOf, type Series } from '../series';
import { CommonSettings, wholeNumber } from '../settings';
import { defineSourceType, type Asking } from '../source-type';

/** On each side of the onset. */
const MAX_LINES = 10_000;
const MAX_BRIEF_LINES = 25;

const Settings = CommonSettings.extend({
  // Loki refuses a selector that could match every stream. From 3.0, each has this label.
  queries: namedQueries({ lines: '{service_name=~".+", $labels}' }),
  narrow_by: narrowBy('namespace', 'service=service_name'),
  /** The server's `max_entries_limit_per_query`. */
  page_size: wholeNumber(MAX_LINES).default(5000),
});
type LokiAsking = Asking<z.infer<typeof Settings>>;

const Streams = z.object({
  resultType: z.literal('streams'),
  result: z.array(
    z.object({
      stream: Labels,
      values: z.array(
        z.tuple([z.string().regex(/^\d+$/), z.string()], z.unknown()),
      ),
    }),
  ),
});

const Range = z.object({
  data: z.discriminatedUnion('resultType', [Streams, Matrix]),
  warnings: z.array(z.string()).default([]),
});

interface Entry {
  nanos: bigint;
  labels: Record<string, string>;
  line: string;
}

/** `start` is inclusive, and `end` is not. */
interface Stretch {
  start: bigint;
  end: bigint;
  direction: 'forward' | 'backward';
}

const nanosOf = (time: number) => BigInt(Math.floor(time)) * 1_000_000n;
const timeOf = (nanos: bigint) => timestamp(Number(nanos / 1_000_000n));
const byTime = (a: Entry, b: Entry) => Number(a.nanos - b.nanos);

export const loki = defineSourceType({
  language: 'LogQL',
  settings: Settings,

  opening: ({ queries, narrow_by }, alert) =>
    withLabels(queries, narrowing(narrow_by, alert)),

  /** It reads outward from the onset, so that what it keeps has no hole and its rates are true. */
  async ask(query, asking, name) {
    const { from, to, onset = to } = asking.window;
    const isLogQuery = /^[\s(]*\{/.test(query);
    const middle = nanosOf(isLogQuery ? onset : to);
    const stretches: Stretch[] = [
      { start: nanosOf(from), end: middle, direction: 'backward' },
      { start: middle, end: nanosOf(to), direction: 'forward' },
    ];
    const parts = await Promise.all(
      stretches
        .filter(({ start, end }) => start < end)
        .map((stretch) => read(query, stretch, asking)),
    );
    const series = parts.flatMap((part) => part.series);
    const measured = seriesReply(series, asking, name);
    const entries = parts.flatMap((part) => part.entries).sort(byTime);
    return {
      records: [...measured.records, ...entries.map(recordOf)],
      notes: [...measured.notes, ...parts.flatMap((part) => part.notes)],
    };
  },

  async check({ http }) {
    const names = z.object({
      status: z.literal('success'),
      data: z.array(z.string()).default([]),
    });
    const { data } = await http.json(names, '/loki/api/v1/labels');
    return `It answers, and has ${counted(data.length, 'label')}.`;
  },
});

/** Loki has no cursor, so each page starts at the last one's final timestamp, and repeats its lines. */
async function read(query: string, whole: Stretch, asking: LokiAsking) {
  const most = asking.is_brief ? MAX_BRIEF_LINES : MAX_LINES;
  const limit = Math.min(asking.settings.page_size, most);
  const isForward = whole.direction === 'forward';
  const seen = new Map<string, Entry>();
  const notes = new Set<string>();
  let series: Series[] = [];
  let is_cut = false;
  for (let rest = whole; rest.start < rest.end;) {
    const { data, warnings } = await asking.http.json(
      Range,
      '/loki/api/v1/query_range',
      {
        query,
        limit,
        direction: rest.direction,
        start: String(rest.start),
        end: String(rest.end),
        step: stepsOf(asking).step,
      },
    );
    for (const warning of warnings) notes.add(warning);
    if (data.resultType === 'matrix') {
      series = data.result;
      break;
    }
    const page = entriesOf(data).sort(byTime);
    for (const entry of page)
      seen.set(JSON.stringify({ ...entry, nanos: `${entry.nanos}` }), entry);
    const [first, last] = [page[0]?.nanos ?? 0n, page.at(-1)?.nanos ?? 0n];
    if (page.length < limit) break;
    if (seen.size >= most) {
      is_cut = true;
      break;
    }
    const isStuck = first === last;
    if (isStuck)
      notes.add(
        `More lines than a page holds share one timestamp, so some may be missing.`,
      );
    rest = isForward
      ? { ...rest, start: isStuck ? last + 1n : last }
      : { ...rest, end: isStuck ? first : first + 1n };
  }
  const all = [...seen.values()].sort(byTime);
  const entries = isForward ? all.slice(0, most) : all.slice(-most);
  const edge = entries.at(isForward ? -1 : 0);
  if (edge && (is_cut || all.length > most))
    notes.add(
      `Lines ${isForward ? 'after' : 'before'} ${timeOf(edge.nanos)} were left out, since there are too many.`,
    );
  return { series, entries, notes: [...notes] };
}

const entriesOf = ({ result }: z.infer<typeof Streams>): Entry[] =>
  result.flatMap(({ stream: labels, values }) =>
    values.map(([nanos, line]) => ({ nanos: BigInt(nanos), labels, line })),
  );

/** The tables parse a line only if its record has no level, so a label that repeats the line's is dropped. */
function recordOf({ nanos, labels, line }: Entry): LiveRecord {
  const { level, ...others } = labels;
  const isRepeated =
    !!level && line.toLowerCase().includes(level.toLowerCase());
  return {
    time: timeOf(nanos),
    ...labelFields(isRepeated ? others : labels),
    message: line,
  };
}
