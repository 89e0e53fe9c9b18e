import { once } from 'node:events';
import { createServer, type IncomingMessage } from 'node:http';
import type { AddressInfo } from 'node:net';

/** The defaults of Loki's `limits_config`. */
const MAX_ENTRIES = 5000;
const MAX_RANGE_NANOS = 721n * 3600n * 10n ** 9n;

const STRING = String.raw`"(?:[^"\\]|\\.)*"`;
const MATCHER = String.raw`(\w+)(=~?)(${STRING})`;
/** A stream selector, and at most one line filter. */
const QUERY = new RegExp(
  String.raw`^\{(?<selector>${MATCHER}(?:, ?${MATCHER})*)\}(?: \|= (?<filter>${STRING}))?$`,
);

interface Line {
  nanos: bigint;
  labels: Record<string, string>;
  text: string;
}

class Refusal extends Error {
  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message);
  }
}

/** Loki's read API for one tenant, on loopback, with its documented limits. */
export class PlayedLoki {
  static readonly TENANT = 'shop';

  url = '';
  is_down = false;
  readonly requests: { url: URL; headers: IncomingMessage['headers'] }[] = [];
  private readonly lines: Line[] = [];
  private readonly server = createServer((request, response) => {
    try {
      const data = this.answer(request);
      response.end(JSON.stringify({ status: 'success', data }));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      response.writeHead(error.status).end(`${error.message}\n`);
    }
  });

  async start(): Promise<this> {
    await once(this.server.listen(0, '127.0.0.1'), 'listening');
    this.url = `http://127.0.0.1:${(this.server.address() as AddressInfo).port}`;
    return this;
  }

  stop(): void {
    this.server.close().closeAllConnections();
  }

  /** A number is milliseconds, and a bigint is nanoseconds. */
  push(time: number | bigint, labels: Line['labels'], text: string): void {
    const nanos = typeof time === 'bigint' ? time : BigInt(time) * 10n ** 6n;
    this.lines.push({ nanos, labels, text });
  }

  private answer({ url: target = '', headers }: IncomingMessage): unknown {
    const url = new URL(target, this.url);
    this.requests.push({ url, headers });
    if (this.is_down) throw new Refusal(503, 'too many unhealthy instances');
    if (!headers['x-scope-orgid']) throw new Refusal(401, 'no org id');
    const own =
      headers['x-scope-orgid'] === PlayedLoki.TENANT ? this.lines : [];
    if (url.pathname === '/loki/api/v1/labels')
      return [...new Set(own.flatMap(({ labels }) => Object.keys(labels)))];
    if (url.pathname === '/loki/api/v1/query_range')
      return queryRange(own, url.searchParams);
    throw new Refusal(404, '404 page not found');
  }
}

function queryRange(lines: Line[], parameters: URLSearchParams) {
  const limit = Number(parameters.get('limit') ?? 100);
  const start = nanosIn(parameters.get('start'));
  const end = nanosIn(parameters.get('end'));
  if (limit > MAX_ENTRIES)
    throw new Refusal(400, 'max entries limit per query exceeded');
  if (end <= start)
    throw new Refusal(
      400,
      'end timestamp must not be before or equal to start time',
    );
  if (end - start > MAX_RANGE_NANOS)
    throw new Refusal(400, 'the query time range exceeds the limit');
  const matches = filterOf(parameters.get('query') ?? '');
  const order = parameters.get('direction') === 'forward' ? 1 : -1;
  const found = lines
    .filter((line) => start <= line.nanos && line.nanos < end && matches(line))
    .sort((a, b) => order * Number(a.nanos - b.nanos))
    .slice(0, limit);
  const streams = new Map<string, { stream: object; values: string[][] }>();
  for (const { labels, nanos, text } of found) {
    const key = JSON.stringify(labels);
    const stream = streams.get(key) ?? { stream: labels, values: [] };
    stream.values.push([String(nanos), text]);
    streams.set(key, stream);
  }
  return { resultType: 'streams', result: [...streams.values()] };
}

/** Ten digits or fewer are seconds. */
function nanosIn(text: string | null): bigint {
  if (!text || !/^\d+$/.test(text))
    throw new Refusal(400, 'could not parse the time');
  return BigInt(text) * (text.length <= 10 ? 10n ** 9n : 1n);
}

function filterOf(query: string): (line: Line) => boolean {
  const { selector, filter = '""' } = QUERY.exec(query)?.groups ?? {};
  if (!selector) throw new Refusal(400, 'parse error: syntax error');
  const matchers = [...selector.matchAll(new RegExp(MATCHER, 'g'))].map(
    ([, name = '', operator, quoted = '']) => {
      const wanted = JSON.parse(quoted) as string;
      return (labels: Line['labels']) =>
        operator === '='
          ? (labels[name] ?? '') === wanted
          : new RegExp(`^(?:${wanted})$`).test(labels[name] ?? '');
    },
  );
  if (matchers.every((matches) => matches({})))
    throw new Refusal(
      400,
      'queries require at least one regexp or equality matcher that does not have an empty-compatible value',
    );
  const part = JSON.parse(filter) as string;
  return ({ labels, text }) =>
    text.includes(part) && matchers.every((matches) => matches(labels));
}
