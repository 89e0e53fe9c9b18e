import { InquestClient } from '@inquest/client';
import { Database } from '@inquest/event-store';
import { makeFolder, startStack } from '@inquest/testing';
import { afterAll, beforeAll, describe, expect, it } from '@jest/globals';
import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { scriptedStack } from './support/scripted-stack';
import { cliOf, storeOf } from './support/store';

const given = scriptedStack();
const store = storeOf(given);

const AWKWARD = 'Zoë 😀 \0 \ud800 \u2028 \\u0000 "quoted"\r\n';
const ADDED_LATER =
  'CREATE TABLE "Added later" (id bigint PRIMARY KEY, bytes bytea, terms text[], at timestamptz, extra jsonb)';

let target, key, file, lines, finished, paused, deleted, empty;

const exportOf = ({ admin }) =>
  admin.export().then((body) => new Response(body).text());
const load = (content) =>
  target.client.admin.import(new Blob([content]).stream());
const refusalOf = (content) =>
  load(content).then(
    () => undefined,
    ({ problem }) => problem,
  );

beforeAll(async () => {
  target = await startStack({
    env: { INQUEST_COMPATIBLE_URL: given.model.url },
  });
  const database = await Database.open(target.database_url, 'test');
  await database.query(ADDED_LATER).finally(() => database.close());
  await store.query(ADDED_LATER);
  await store.query(
    `INSERT INTO "Added later" VALUES (1, '\\x00ff', '{a,"b,c"}', '2030-01-02 03:04:05.678901Z', '"text"'), (2, NULL, '{}', NULL, NULL)`,
  );

  finished = await given.finish({
    problem: `Why ${AWKWARD.repeat(50)}?`,
    memory: true,
    capture: true,
    sources: [{ name: 'a.log', text: 'timed out\n' }],
  });
  await given.client.investigations.step({
    step: AWKWARD,
    findings: AWKWARD,
    next_step_required: true,
    model: 'compatible:leaf',
  });
  key = await given.client.keys.create({ id: 'ci' });
  deleted = await given.finish({ problem: `Why ${AWKWARD}?` });
  await given.client.runs.delete(deleted.id);
  await store.settled();
  let is_key_good = false;
  paused = await given.finish({
    problem: `Why ${AWKWARD}?`,
    intercept: () => (is_key_good ? undefined : { status: 401 }),
  });
  is_key_good = true;
  await store.settled('NOT is_timer');

  file = join(makeFolder('export'), 'all.jsonl');
  expect((await cliOf(given.stack, ['admin', 'export', file])).code).toBe(0);
  lines = readFileSync(file, 'utf8').trimEnd().split('\n');
  empty = await exportOf(target.client);
});
afterAll(() => target?.stop());

const indexOf = (text) => lines.findLastIndex((line) => line.includes(text));
const edited = (text, from, to) => {
  const index = indexOf(text);
  return [lines.with(index, lines[index].replace(from, to)), index + 1];
};

describe('an import that is refused', () => {
  it.each([
    ['no header', () => [lines.slice(1), 1], 'An export starts with'],
    ['no last line', () => [lines.slice(0, -1), lines.length - 1], 'ends here'],
    [
      'a lost row',
      () => [lines.toSpliced(-2, 1), lines.length - 1],
      'but the file has',
    ],
    [
      'two exports',
      () => [[...lines, ...lines], lines.length + 1],
      'one file at a time',
    ],
    [
      'a broken line',
      () => edited('"JobReturned"', /.$/, ''),
      'not one JSON value',
    ],
    [
      'an unknown table',
      () => edited('"JobReturned"', '"events"', '"listings"'),
      'no table',
    ],
    [
      'an unknown column',
      () => edited('"JobReturned"', '"actor"', '"who"'),
      'no column "who"',
    ],
    [
      'a missing value',
      () => edited('"JobReturned"', /"actor":".*?"/, '"actor":null'),
      'actor',
    ],
    [
      'a bad date',
      () => edited('"JobReturned"', /"at":".*?"/, '"at":"soon"'),
      'soon',
    ],
    [
      'a bad event',
      () => edited('"JobReturned"', '"job_id"', '"job"'),
      'job_id',
    ],
    [
      'a newer event',
      () => edited('"JobReturned"', '"schema_version":1', '"schema_version":9'),
      'newer inquest',
    ],
    [
      'a missing blob',
      () => edited('u0001blob:', /blob:\w{64}/, `blob:${'0'.repeat(64)}`),
      'blob',
    ],
    [
      'a lost event',
      () => [
        lines.toSpliced(indexOf('"RunStopped"'), 1),
        indexOf('"RunStopped"') + 1,
      ],
      'needs version',
    ],
    [
      'a repeated row',
      () => [lines.toSpliced(2, 0, lines[1]), 3],
      'already exists',
    ],
  ])('names the line with %s, and changes nothing', async (_, spoil, cause) => {
    const [spoiled, line] = spoil();
    const { detail } = await refusalOf(spoiled.join('\n'));
    expect(detail).toMatch(new RegExp(`^Line ${line}: .*${cause}`));
    expect(await exportOf(target.client)).toBe(empty);
  });

  it('says so on the command line when the file is empty or still packed', async () => {
    expect(await cliOf(target, ['admin', 'import'])).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('is empty'),
    });
    const stdin = Buffer.concat(Array(200).fill(gzipSync(readFileSync(file))));
    expect(await cliOf(target, ['admin', 'import'], { stdin })).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('Unpack'),
    });
  });
});

describe('an export that is imported', () => {
  it('gives the same store, even with the line ends and the mark that Windows adds', async () => {
    expect(statSync(file).mode & 0o777).toBe(0o600);
    const { stdout } = await cliOf(target, ['admin', 'import', '--json'], {
      stdin: `\ufeff${lines.join('\r\n')}\r\n\r\n`,
    });
    expect(JSON.parse(stdout).rows).toMatchObject({
      'Added later': 2,
      deletions: 1,
      source_chunks: 1,
      messages: 1,
    });
    expect(await exportOf(target.client)).toBe(readFileSync(file, 'utf8'));

    for (const read of [
      ({ recent }) => recent.list(),
      ({ runs }) => runs.get(finished.id),
      ({ runs }) => runs.get(paused.id),
    ])
      expect(await read(target.client)).toEqual(await read(given.client));
    await expect(target.client.runs.get(deleted.id)).rejects.toMatchObject({
      problem: { status: 410 },
    });
  });

  it('lets a key that it carried resume a paused run', async () => {
    const { runs } = new InquestClient({
      url: target.url,
      api_key: key.api_key,
    });
    await runs.resume(paused.id);
    expect((await target.client.runs.wait(paused.id)).phase).toBe('answered');
    expect((await target.client.admin.audit()).breaches).toEqual([]);
  });

  it('clashes the second time, also with what has been deleted since', async () => {
    expect(await refusalOf(readFileSync(file))).toMatchObject({
      status: 409,
      detail: expect.stringMatching(/^Line 2: .*already exists/),
    });
    await target.client.runs.delete(finished.id);
    const rows = lines.filter((line) =>
      line.includes(`"scope":"${finished.id}"`),
    );
    const only = [
      lines[0],
      ...rows,
      JSON.stringify({ total_rows: rows.length }),
    ];
    expect(await refusalOf(only.join('\n'))).toMatchObject({
      status: 409,
      detail: expect.stringContaining('was deleted here'),
    });
  });
});
