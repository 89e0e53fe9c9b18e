import { message, variant } from '@inquest/contracts';
import { joinTrace } from '@inquest/telemetry';
import { createDatabase } from '@inquest/testing';
import { afterAll, beforeAll, describe, expect, it } from '@jest/globals';
import { randomUUID } from 'node:crypto';
import { z } from 'zod';
import { Database } from './database';
import { EventStore } from './event-store';

const stream = {
  kind: 'run',
  owner: 'planner',
  event: variant('Noted', { text: z.string() }),
  scopeOf: (id) => id,
};
const noted = (text) => ({ type: 'Noted', text, at: 1000 });
const letter = (id, delay_ms) => ({
  ...message(stream, id, { type: 'Note' }, delay_ms),
  message_id: randomUUID(),
  traceparent: joinTrace().traceparent,
});
let databases, database, store;

const append = (id, expected_version, fields) =>
  store.append({
    stream,
    id,
    expected_version,
    provenance: { actor: 'tester', ...joinTrace() },
    events: [],
    messages: [],
    ...fields,
  });
const count = async (table, scope) =>
  (await database.query(`SELECT FROM ${table} WHERE scope = $1`, [scope]))
    .length;

beforeAll(async () => {
  const url = await createDatabase();
  // As when every service starts at once on an empty database.
  databases = await Promise.all(
    ['a', 'b', 'c', 'd'].map((name) => Database.open(url, name)),
  );
  [database] = databases;
  store = new EventStore(database);
});

afterAll(() => Promise.all(databases.map((each) => each.close())));

describe('an append', () => {
  it('lets one of many writers win a version, and keeps nothing of the others', async () => {
    const results = await Promise.all(
      [1, 2, 3, 4, 5].map((n) =>
        append('race', 0, {
          events: [noted(`${n}`)],
          messages: [letter('race')],
        }),
      ),
    );
    expect(results.sort()).toEqual([
      'appended',
      'conflict',
      'conflict',
      'conflict',
      'conflict',
    ]);
    expect([
      await count('events', 'race'),
      await count('messages', 'race'),
    ]).toEqual([1, 1]);
  });

  it('handles a message once, and keeps it when the version is out of date', async () => {
    const sent = letter('inbox');
    await append('inbox', 0, { events: [noted('sent')], messages: [sent] });
    expect(await append('inbox', 0, { handled_id: sent.message_id })).toBe(
      'conflict',
    );
    expect(
      await append('inbox', 1, {
        handled_id: sent.message_id,
        events: [noted('once')],
      }),
    ).toBe('appended');
    expect(
      await append('inbox', 2, {
        handled_id: sent.message_id,
        events: [noted('twice')],
      }),
    ).toBe('duplicate');
    expect(await count('events', 'inbox')).toBe(2);
  });

  it('shares a commit with those that come with it, and still has its own fate', async () => {
    const sent = letter('b2');
    await append('b0', 0, { messages: [sent] });
    const events = [noted('x')];
    expect(
      await Promise.all([
        append('b1', 0, { events, messages: [letter('b1')] }),
        append('b2', 0, { events, handled_id: sent.message_id }),
        append('b3', 1, { events, messages: [letter('b3')] }),
        append('b4', 0, {
          events,
          messages: [letter('b4')],
          handled_id: randomUUID(),
        }),
      ]),
    ).toEqual(['appended', 'appended', 'conflict', 'duplicate']);
    const stored = (table) =>
      database.query(
        `SELECT array_agg(scope ORDER BY scope) AS scopes FROM ${table} WHERE scope LIKE 'b_' GROUP BY xmin::text`,
      );
    expect(await stored('events')).toEqual([{ scopes: ['b1', 'b2'] }]);
    expect(await stored('messages')).toEqual([{ scopes: ['b1'] }]);
  });

  it('is not failed by a broken one that comes with it', async () => {
    const events = [noted('x')];
    expect(
      await Promise.allSettled([
        append('sound', 0, { events }),
        append('broken\0', 0, { events }),
      ]),
    ).toMatchObject([{ value: 'appended' }, { status: 'rejected' }]);
  });

  it('leaves no gap for a writer that is ahead', async () => {
    expect(await append('gap', 3, { events: [noted('x')] })).toBe('conflict');
  });

  it('stores a long text once, and gives any text back as it was', async () => {
    const long = `\u0000 \ud800 ${'x'.repeat(5000)}`;
    const texts = [
      long,
      long,
      long.replace('\ud800', '\ud801'),
      `\u0001blob:${'0'.repeat(64)}`,
      `"\u0001blob:${'0'.repeat(64)}`,
      '\u0000',
    ];
    await append('texts', 0, { events: texts.map(noted) });
    const elsewhere = new EventStore(databases[1]);
    expect(
      (await elsewhere.read(stream, 'texts')).map(({ event }) => event.text),
    ).toEqual(texts);
    expect(await count('blobs', 'texts')).toBe(3);
  });

  it('withdraws timers, and no other messages', async () => {
    await append('timers', 0, {
      messages: [letter('timers'), letter('timers', 60_000)],
    });
    await append('timers', 0, {
      events: [noted('over')],
      withdraw_timers: true,
    });
    expect(
      await database.query(
        `SELECT is_timer FROM messages WHERE scope = 'timers'`,
      ),
    ).toEqual([{ is_timer: false }]);
  });
});

describe('stored events', () => {
  it.each([
    "UPDATE events SET type = 'x'",
    'DELETE FROM events',
    'TRUNCATE events',
  ])('refuse %s', async (sql) => {
    await append(randomUUID(), 0, { events: [noted('kept')] });
    await expect(database.query(sql)).rejects.toThrow(/append-only/);
  });

  it('are read together, each stream from its own place', async () => {
    await append('r1', 0, { events: ['a', 'b', 'c'].map(noted) });
    await append('r2', 0, { events: ['d'].map(noted) });
    const read = await Promise.all([
      store.read(stream, 'r1', { after: 1, limit: 1 }),
      store.read(stream, 'none'),
      store.read(stream, 'r2'),
      store.read(stream, 'r1'),
    ]);
    expect(
      read.map((events) => events.map(({ event }) => event.text).join('')),
    ).toEqual(['b', '', 'd', 'abc']);
  });

  it('are upcast on reading, and refused by a reader that is older than they are', async () => {
    const event = variant('Noted', { words: z.array(z.string()) });
    const newer = {
      ...stream,
      event,
      upcasts: { Noted: [({ text }) => ({ words: text.split(' ') })] },
    };
    await append('old', 0, { events: [noted('a b')] });
    await append('old', 1, {
      stream: newer,
      events: [{ type: 'Noted', words: ['c'], at: 0 }],
    });
    expect(
      (await store.read(newer, 'old')).map((recorded) => recorded.event.words),
    ).toEqual([['a', 'b'], ['c']]);
    await expect(store.read(stream, 'old')).rejects.toThrow(/newer inquest/);
  });
});

describe('a message that keeps failing', () => {
  it('becomes a dead letter that tells its run, and can be revived', async () => {
    const poison = letter('dead');
    await append('dead', 0, { events: [noted('x')], messages: [poison] });
    const fates = [];
    for (let tries = 0; tries < 5; tries++)
      fates.push(await store.messages.fail(poison.message_id, 'Broken \u0000'));
    expect(fates).toEqual([...Array(4).fill('will_retry'), 'dead']);
    expect(await store.messages.read(poison.message_id)).toBeUndefined();
    expect(
      await database.query(
        `SELECT type FROM messages WHERE scope = 'dead' AND dead_at IS NULL`,
      ),
    ).toEqual([{ type: 'RecordDeadLetter' }]);
    await store.messages.revive('dead');
    expect(await store.messages.takeOverdue('planner', 100)).toContainEqual({
      id: poison.message_id,
      tries: 1,
    });
  });
});
