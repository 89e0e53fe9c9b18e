import { eventually } from '@inquest/testing';
import { afterAll, beforeAll, describe, expect, it } from '@jest/globals';
import {
  cliBreaks,
  mcpBreaks,
  nameBreaks,
  openApiBreaks,
  valueBreaks,
} from './breaks';
import { frozenJson, frozenText } from './frozen-files';
import { query, startOnReleasedData } from './released-data';
import {
  cliCommands,
  mcpTools,
  openApiDocument,
  packageExports,
} from './surfaces';

const ids = frozenJson('ids.json');
const views = frozenText('views.jsonl')
  .trimEnd()
  .split('\n')
  .map((line) => JSON.parse(line));

let stack, client;

beforeAll(async () => {
  stack = await startOnReleasedData();
  client = stack.client;
});

afterAll(() => stack?.stop());

describe('a program written against the release', () => {
  it('finds its routes and fields', async () => {
    const released = frozenJson('openapi.json');
    // It described these as a plan's steps, which they never were. The frozen views hold their fields.
    delete released.components.schemas.Investigation.properties.steps.items;
    expect(openApiBreaks(released, await openApiDocument(stack))).toEqual([]);
  });

  it('finds its commands and flags', async () =>
    expect(cliBreaks(frozenJson('cli.json'), await cliCommands())).toEqual([]));

  it('finds its MCP tools', async () =>
    expect(
      mcpBreaks(frozenJson('mcp-tools.json'), await mcpTools(stack)),
    ).toEqual([]));

  it('finds its exports', () =>
    expect(nameBreaks(frozenJson('exports.json'), packageExports())).toEqual(
      [],
    ));
});

/** The release left out the time of the jobs that were still out. */
function isCorrectedTime(change) {
  const [, was, is] =
    /active_seconds was (\S+), and is (\S+)$/.exec(change) ?? [];
  const hasEnded = Object.values(ids.finished).some((id) =>
    change.includes(id),
  );
  return !hasEnded && Number(is) > Number(was);
}

/** The release's advice passed over a live rival, and took evidence against one for an obstacle. */
const isCorrectedAdvice = (change, { body }) =>
  /\.advice\.(reasons|suggestion)/.test(change) &&
  (body.metadata ?? body).advice.reasons.at(-1)?.startsWith('The rival H2');

/** A write-up has gained the grounds for its conclusion, and has lost no line. */
const isFullerWriteUp = ({ request, body }, today) =>
  /^inquest show thinkdeep-\S+ --format markdown$/.test(request) &&
  body.split('\n').every((line) => today.body.split('\n').includes(line));

async function changedViews(chosen) {
  const changed = [];
  for (const view of chosen) {
    const { request, status, body } = view;
    const today = await stack.ask(view);
    if (isFullerWriteUp(view, today)) continue;
    const changes = valueBreaks({ status, body }, today, `${request} `);
    changed.push(...changes.filter((each) => !isCorrectedAdvice(each, today)));
  }
  return changed.filter((change) => !isCorrectedTime(change));
}

describe('the data that the release stored', () => {
  it('gives the same views', async () =>
    expect(await changedViews(views)).toEqual([]));

  it('gives the same lists and notes when they are rebuilt from its events', async () => {
    expect(await client.admin.rebuild()).toMatchObject({ next_cursor: null });
    const lists = views.filter(({ body }) => body.items?.[0]?.created_at);
    expect(lists.length).toBeGreaterThan(0);
    expect(await changedViews(lists)).toEqual([]);
  });

  it('knows a request that is repeated with its idempotency key', async () => {
    const { body, idempotency_key } = ids.repeatable;
    const { id } = await client.runs.start(body, { idempotency_key });
    expect(id).toBe(ids.finished.answered);
  });
});

describe('the work that the release left', () => {
  const CHOICES = { unknown_outcome: 'retry_unknown', for_input: 'continue' };

  beforeAll(() => stack.releaseWork());

  async function expectAnswered(id) {
    const { phase, pause, report } = await client.runs.wait(id);
    expect({ phase, pause, unresolved: report?.unresolved }).toEqual({
      phase: 'answered',
      pause: null,
      unresolved: [],
    });
    const citations = report.claims.flatMap((claim) => claim.citations);
    expect(new Set(citations.map(({ status }) => status))).toEqual(
      new Set(['current']),
    );
  }

  it.each(Object.keys(ids.paused))(
    'finishes a run paused: %s',
    async (name) => {
      await client.runs.resume(ids.paused[name], { choice: CHOICES[name] });
      await expectAnswered(ids.paused[name]);
    },
  );

  it.each(Object.keys(ids.waiting))(
    'finishes a run waiting: %s',
    async (name) => {
      // A run is not found until its StartRun has been handled.
      await eventually(() => client.runs.get(ids.waiting[name]));
      await expectAnswered(ids.waiting[name]);
    },
  );

  it('takes the notes that were asked for', () =>
    eventually(async () =>
      expect(
        (await client.runs.get(ids.waiting.ExtractNotes)).memory,
      ).toMatchObject({ status: 'extracted', note_ids: [expect.any(String)] }),
    ));

  it('delivers the report that was on its way', async () => {
    const { id } = await client.runs.report(ids.waiting.DeliverReport);
    await eventually(() => client.reports.ack(id));
    expect(await client.runs.report(ids.waiting.DeliverReport)).toMatchObject({
      delivery: 'acknowledged',
    });
  });

  it.each(Object.keys(ids.investigations))(
    'takes a further step in an investigation: %s',
    async (name) => {
      const id = ids.investigations[name];
      await client.investigations.wait({ session_id: id, step_number: 1 });
      await client.investigations.step({
        continuation_id: id,
        step: 'Conclude',
        findings: 'The timeout is two seconds.',
      });
      expect((await client.investigations.get(id)).phase).toBe('concluded');
    },
  );

  // By a clock that is behind the frozen one, a message comes before the run's end and is input to it.
  const frozen_at = Date.parse(views[0].body.items[0].updated_at);
  const afterwards = Date.now() > frozen_at ? it : it.skip;

  afterwards('answers another follow-up in its session', async () =>
    expect(
      await client.sessions.send(ids.session_id, { text: 'And why then?' }),
    ).toMatchObject({ kind: 'answer', run_id: ids.finished.in_session }),
  );

  it('goes on from its partial run', async () => {
    const { id } = await client.runs.start({
      workspace_id: ids.workspace_id,
      continue_from: ids.finished.partial,
    });
    await expectAnswered(id);
  });

  it('leaves no message behind, and passes the audit', async () => {
    await eventually(async () =>
      expect(
        await query(
          stack.database_url,
          'SELECT type, error FROM messages WHERE NOT is_timer',
        ),
      ).toEqual([]),
    );
    expect(await client.admin.audit()).toMatchObject({
      breaches: [],
      next_cursor: null,
    });
  });
});
