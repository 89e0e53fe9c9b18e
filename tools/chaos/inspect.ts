import {
  attemptStream,
  budgetStream,
  deliveryStream,
  memoryStream,
  runStream,
  type StreamType,
} from '@inquest/contracts';
import { Database, EventStore } from '@inquest/event-store';
import { present, sum } from '@inquest/prelude';
import { auditScope, type Logged } from '@inquest/rules/audit';
import type { Outcome } from './callers';

/** The model server's own record: the body of each request, by the ticket in its run's problem. */
export type Served = Map<number, string[]>;

const STREAMS: StreamType[] = [
  runStream,
  attemptStream,
  budgetStream,
  deliveryStream,
  memoryStream,
];

/** Throws while work is still outstanding. Then holds the log against what callers and the model saw. */
export async function inspect(
  database_url: string,
  outcomes: Outcome[],
  served: Served,
) {
  const database = await Database.open(database_url, 'chaos');
  try {
    const outstanding = await database.query(
      'SELECT type FROM messages UNION ALL SELECT attempt_id FROM attempt_queue',
    );
    if (outstanding.length > 0)
      throw new Error(
        `Still outstanding: ${JSON.stringify(outstanding.slice(0, 5))}`,
      );
    const started = await database.query(
      `SELECT FROM events WHERE type = 'RunStarted'`,
    );
    const breaches =
      started.length === outcomes.length
        ? []
        : [
            `${outcomes.length} runs were accepted, but ${started.length} started.`,
          ];
    let abandoned = 0;
    for (const outcome of outcomes) {
      const log = await logOf(database, outcome.run.id);
      abandoned += count(log, 'RequestAbandoned');
      breaches.push(
        ...check(outcome, log, served.get(outcome.ticket) ?? []).map(
          (breach) => `${outcome.run.id}: ${breach}`,
        ),
      );
    }
    return {
      requests: sum([...served.values()], (bodies) => bodies.length),
      abandoned,
      breaches,
    };
  } finally {
    await database.close();
  }
}

const count = (log: Logged[], type: string) =>
  log.filter(({ event }) => event.type === type).length;

async function logOf(database: Database, scope: string): Promise<Logged[]> {
  const store = new EventStore(database);
  const streams = await database.query<{ kind: string; stream_id: string }>(
    'SELECT kind, stream_id FROM events WHERE scope = $1 AND version = 1 AND kind = ANY($2)',
    [scope, STREAMS.map(({ kind }) => kind)],
  );
  const logs = streams.map(async ({ kind, stream_id }) => {
    const recorded = await store.read(
      present(
        STREAMS.find((stream) => stream.kind === kind),
        kind,
      ),
      stream_id,
    );
    return recorded.map(({ version, event }) => ({
      kind,
      stream_id,
      version,
      event,
    }));
  });
  return (await Promise.all(logs)).flat();
}

function check(
  { run, cancelled }: Outcome,
  log: Logged[],
  bodies: string[],
): string[] {
  const replies = log.filter(
    ({ event }) =>
      event.type === 'RequestReturned' &&
      JSON.stringify(event).includes('"kind":"reply"'),
  ).length;
  const unfinished = count(log, 'RequestSending') - replies;
  // Quality mode asks two drafters the same thing on purpose, in two turns each.
  const twinDrafts = run.mode === 'quality' ? 2 * run.nodes.length : 0;
  const seenFromOutside: [holds: boolean, otherwise: string][] = [
    [!cancelled || run.phase === 'cancelled', 'An accepted cancel was lost.'],
    [
      count(log, 'ReportAcknowledged') === 1,
      'The acknowledgement did not count exactly once.',
    ],
    [
      bodies.length <= count(log, 'RequestSending'),
      'The model got more requests than were journalled.',
    ],
    [
      bodies.length >= replies,
      'The journal holds a reply that the model never gave.',
    ],
    [
      bodies.length - new Set(bodies).size <= unfinished + twinDrafts,
      'The model got a finished request again.',
    ],
  ];
  return [
    ...seenFromOutside
      .filter(([holds]) => !holds)
      .map(([, otherwise]) => otherwise),
    ...auditScope(log, { settled: true }).map(
      ({ guarantee, message }) => `${guarantee}: ${message}`,
    ),
  ];
}
