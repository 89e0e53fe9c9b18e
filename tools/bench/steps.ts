import { Database, type Sql } from '@inquest/event-store';
import { serveModel, startStack, type TestStack } from '@inquest/testing';
import { median, percentile } from './load';

const STEPS = 200;
/** Steps up to and including step 20, and step 200, whose median stands for that step. */
const WINDOW = 5;
const FINDINGS_CHARACTERS = 1000;
/** With these the history allowance is full from step 9 on. */
const REPLY_CHARACTERS = 8000;

interface Sample {
  added_ms: number;
  stored_bytes: number;
  tokens: number;
}

/** What inquest adds to a step over REST, and how the cost of step 200 compares with step 20's. */
export async function benchSteps() {
  let replies = 0;
  const model = await serveModel({
    intercept: () => ({
      text: `${++replies} `.padEnd(REPLY_CHARACTERS, 'analysis '),
    }),
  });
  const stack = await startStack({
    env: { INQUEST_COMPATIBLE_URL: model.url },
  });
  const database = await Database.open(stack.database_url, 'bench');
  try {
    // Without a first investigation, step 20 would pay for the compiler and flatter step 200.
    await investigate(stack, database, STEPS / 2);
    const samples = await investigate(stack, database, STEPS);
    const [step_20, step_200] = [around(samples, 20), around(samples, STEPS)];
    const added = samples.map(({ added_ms }) => added_ms);
    return {
      added_ms: { median: median(added), p95: percentile(added, 0.95) },
      step_20,
      step_200,
      ratio: {
        time: step_200.added_ms / step_20.added_ms,
        storage: step_200.stored_bytes / step_20.stored_bytes,
        tokens: step_200.tokens / step_20.tokens,
      },
    };
  } finally {
    await database.close();
    await stack.stop();
    await model.stop();
  }
}

/** The model answers at once, so a step's whole time counts as added. */
async function investigate(
  stack: TestStack,
  database: Sql,
  steps: number,
): Promise<Sample[]> {
  const samples: Sample[] = [];
  let continuation_id: string | undefined;
  let total_bytes = 0;
  for (let number = 1; number <= steps; number++) {
    const started_ms = performance.now();
    const { session_id, metadata } = await stack.client.investigations.step({
      continuation_id,
      step: `Check cause ${number}`,
      findings: `${number} `.padEnd(FINDINGS_CHARACTERS, 'finding '),
      hypothesis: `The cause is number ${Math.ceil(number / 5)}`,
      next_step_required: true,
      model: 'compatible:leaf',
    });
    const added_ms = performance.now() - started_ms;
    continuation_id = session_id;
    const bytes = await storedBytes(database, session_id);
    samples.push({
      added_ms,
      stored_bytes: bytes - total_bytes,
      tokens: metadata.usage.tokens,
    });
    total_bytes = bytes;
  }
  return samples;
}

/** The events and texts of an investigation, its attempts and its budget, before compression. */
export async function storedBytes(database: Sql, id: string): Promise<number> {
  const [row] = await database.query<{ bytes: number }>(
    `SELECT sum(octet_length(json::text))::int AS bytes FROM (
       SELECT data FROM events WHERE scope = $1 UNION ALL SELECT content FROM blobs WHERE scope = $1
     ) AS stored (json)`,
    [id],
  );
  return row?.bytes ?? NaN;
}

function around(samples: Sample[], step_number: number): Sample {
  const window = samples.slice(step_number - WINDOW, step_number);
  const typical = (figure: keyof Sample) =>
    median(window.map((sample) => sample[figure]));
  return {
    added_ms: typical('added_ms'),
    stored_bytes: typical('stored_bytes'),
    tokens: typical('tokens'),
  };
}
