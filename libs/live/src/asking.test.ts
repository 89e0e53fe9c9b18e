import {
  makeCertificate,
  makeWorkspace,
  PlayedLoki,
  startProxy,
} from '@inquest/testing';
import { afterEach, beforeEach, describe, expect, it } from '@jest/globals';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { createServer as createTlsServer } from 'node:https';
import { join } from 'node:path';
import { LiveSources } from './live-sources';
import { pull } from './pull';
import { rowsOf } from './reply';

const ONSET = Date.parse('2026-01-05T14:00:00Z');
const WINDOW = { from: ONSET - 3_600_000, to: ONSET + 600_000, onset: ONSET };
const CART = { service_name: 'cart' };
const ALL = '{service_name=~".+"}';

let loki, stops;
beforeEach(async () => {
  loki = await new PlayedLoki().start();
  stops = [() => loki.stop()];
});
afterEach(() => stops.forEach((stop) => stop()));

function open(fields = {}, variables = {}) {
  const headers = { 'X-Scope-OrgID': PlayedLoki.TENANT };
  const sources = { logs: { type: 'loki', url: loki.url, headers, ...fields } };
  const file = join(
    makeWorkspace({ file: JSON.stringify({ sources }) }),
    'file',
  );
  return new LiveSources(
    { INQUEST_LIVE_SOURCES: file, ...variables },
    async () => true,
  ).named('logs', { is_restricted: false });
}

async function ask(fields, variables) {
  const reply = await (await open(fields, variables)).ask(ALL, WINDOW);
  const { columns, rows, notes } = rowsOf(reply);
  return {
    notes,
    messages: rows.map((row) => row[columns.indexOf('message')]),
  };
}

async function listen(server, scheme = 'http') {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  stops.push(() => server.close().closeAllConnections());
  return `${scheme}://127.0.0.1:${server.address().port}`;
}

describe('Loki', () => {
  it('gives each line once and in order, across pages, streams and shared timestamps', async () => {
    const lines = Array.from({ length: 60 }, (_, n) => `line ${n}`);
    for (const [n, text] of lines.entries())
      loki.push(
        BigInt(ONSET) * 10n ** 6n + BigInt(Math.floor(n / 2) - 15),
        { service_name: n % 2 ? 'cart' : 'pay' },
        text,
      );
    const { messages, notes } = await ask({ page_size: 7 });
    expect(messages.toSorted()).toEqual(lines.toSorted());
    const pairs = messages.map((text) => Math.floor(text.slice(5) / 2));
    expect(pairs).toEqual(pairs.toSorted((a, b) => a - b));
    expect(notes).toEqual([]);
  });

  it('goes past a timestamp that fills a page, and says so', async () => {
    for (let n = 0; n < 5; n++) loki.push(ONSET + 1, CART, `burst ${n}`);
    loki.push(ONSET + 2, CART, 'later');
    const { messages, notes } = await ask({ page_size: 3 });
    expect(messages.at(-1)).toBe('later');
    expect(notes).toEqual([expect.stringContaining('share one timestamp')]);
  });

  it('keeps the lines nearest the onset when there are too many', async () => {
    for (let n = 1; n <= 11_000; n++) loki.push(ONSET - n, CART, `${n} before`);
    loki.push(ONSET, CART, 'at the onset');
    const { messages, notes } = await ask();
    expect(messages[0]).toBe('10000 before');
    expect(notes).toEqual([
      'Lines before 2026-01-05T13:59:50.000Z were left out, since there are too many.',
    ]);
  });

  it('masks secrets and drops colours, and leaves each record whole', async () => {
    const token = `ghp_${'a1B2'.repeat(9)}`;
    loki.push(ONSET, CART, `\x1b[31mfailed\x1b[0m with ${token}`);
    loki.push(ONSET + 1, CART, '{"password":"hunter2-Xy9","user":"kim"}');
    loki.push(
      ONSET + 2,
      CART,
      'Authorization: Bearer abcDEF123456abcDEF123456',
    );
    expect((await ask()).messages).toEqual([
      'failed with [MASKED]',
      '{"password":"[MASKED]","user":"kim"}',
      'Authorization: Bearer [MASKED]',
    ]);
  });

  it('leaves a named gap when it is down, or has nothing', async () => {
    const pulled = async () => pull([await open()], { now: ONSET });
    expect((await pulled()).gaps).toEqual([
      'The live source logs has nothing in this window.',
    ]);
    loki.is_down = true;
    expect(await pulled()).toMatchObject({
      files: [],
      gaps: [
        'The live source logs gave no reply. It answered 503: too many unhealthy instances',
      ],
    });
  });
});

describe('a request', () => {
  it("goes through the company's proxy, and trusts its authority", async () => {
    const proxy = await startProxy({ 'loki.test': loki.url });
    stops.push(proxy.stop);
    loki.push(ONSET, CART, 'paid');
    const { messages } = await ask(
      { url: 'https://loki.test' },
      { HTTPS_PROXY: proxy.url, SSL_CERT_FILE: proxy.ca_file },
    );
    expect(messages).toEqual(['paid']);
    expect(proxy.tunnels).toContain('loki.test:443');
  });

  it('trusts a private authority only when ca_file names it', async () => {
    const { cert, key, cert_file } = await makeCertificate();
    const data = { resultType: 'streams', result: [] };
    const url = await listen(
      createTlsServer({ cert, key }, (_, out) =>
        out.end(JSON.stringify({ data })),
      ),
      'https',
    );
    await expect(ask({ url })).rejects.toThrow('Name its authority in ca_file');
    expect((await ask({ url, ca_file: cert_file })).messages).toEqual([]);
  });

  it('carries a login, and never repeats one', async () => {
    const url = await listen(
      createServer(({ headers }, out) =>
        out
          .writeHead(403)
          .end(`who is ${headers.authorization.split(' ')[1]}?`),
      ),
    );
    const login = { username: 'kim', password_variable: 'PASS' };
    await expect(ask({ ...login, url }, { PASS: 'x' })).rejects.toThrow(
      'It answered 403: who is [MASKED]?',
    );
    await expect(ask(login)).rejects.toThrow('PASS is not set');
    await ask(login, { PASS: 'x' });
    expect(loki.requests[0].headers.authorization).toBe(
      `Basic ${btoa('kim:x')}`,
    );
  });

  it.each([
    ['a redirect', (out) => out.writeHead(302, { location: loki.url }).end()],
    ['not that of loki', (out) => out.end('<html>Sign in</html>')],
    ['over 16 MiB', (out) => out.end(Buffer.alloc(17 * 2 ** 20))],
    ['no answer within 1 s', () => {}],
  ])('is refused for %s', async (cause, answer) => {
    const url = await listen(createServer((_, out) => answer(out)));
    const timeout_seconds = cause.includes('1 s') ? 1 : 60;
    await expect(ask({ url, timeout_seconds })).rejects.toThrow(cause);
    expect(loki.requests).toEqual([]);
  });
});
