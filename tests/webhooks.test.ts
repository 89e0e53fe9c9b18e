import {
  eventually,
  makeWorkspace,
  runCli,
  serveModel,
  solution,
  startStack,
} from '@inquest/testing';
import { afterAll, beforeAll, expect, it } from '@jest/globals';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { Webhook } from 'standardwebhooks';
import { gate } from './support/scripted-stack';

const SECRETS = [32, 24].map(
  (bytes) => `whsec_${randomBytes(bytes).toString('base64')}`,
);
const TOKEN = 'token-that-must-stay-hidden';

/** Keeps what is posted to each path, and answers as `replies` says. */
async function serveReceiver() {
  const [posts, replies] = [[], {}];
  const server = createServer(async (request, response) => {
    const [path, query] = request.url.slice(1).split('?');
    const post = {
      path,
      query,
      headers: request.headers,
      raw: await text(request),
    };
    posts.push({ ...post, ...JSON.parse(post.raw || '{}') });
    const [status, headers] = (await replies[path]?.(posts.at(-1))) ?? [204];
    response.writeHead(status, headers).end(request.url);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${server.address().port}`,
    replies,
    posts,
    at: (path) => posts.filter((post) => post.path === path),
    stop: () => server.close().closeAllConnections(),
  };
}

let stack, client, model, receiver, forbidden, workspace_id;
const folder = makeWorkspace({
  'checkout.py': 'def checkout():\n    timeout = 3\n',
});

/** What the model does about a problem, where a test has said. */
const moves = new Map();

function intercept(prompt) {
  if (moves.has(prompt.problem)) return moves.get(prompt.problem);
  if (prompt.problem.includes('bad key')) return { status: 401 };
  if (prompt.problem.includes('at length') && prompt.read.length > 0)
    return {
      text:
        `${'The checkout waits. '.repeat(100)}\n\n`.repeat(10) +
        solution(prompt),
    };
}

beforeAll(async () => {
  [model, receiver, forbidden] = await Promise.all([
    serveModel({ intercept }),
    serveReceiver(),
    serveReceiver(),
  ]);
  stack = await startStack({
    replicas: 2,
    env: {
      INQUEST_COMPATIBLE_URL: model.url,
      INQUEST_WEBHOOK_ALLOW: `https://hooks.test/team, ${receiver.url}`,
      INQUEST_WEBHOOK_SECRET: SECRETS.join(' '),
      INQUEST_DELIVERY_RETRY_SECONDS: '0.1,0.1',
      INQUEST_LOG_LEVEL: 'debug',
    },
  });
  client = stack.client;
  workspace_id = (await client.workspaces.register({ path: folder })).id;
});

afterAll(async () => {
  await stack?.stop();
  await Promise.all([model, receiver, forbidden].map((each) => each?.stop()));
});

const hook = (path, { url } = receiver) => `${url}/${path}?key=${TOKEN}`;

const start = (urls, problem = 'Why does checkout time out?') =>
  client.runs.start({
    workspace_id,
    problem,
    model: 'compatible:leaf',
    memory: false,
    deliver_to: urls.map((url) => ({ type: 'webhook', url })),
  });

const untilDeliveries = (id, ...expected) =>
  eventually(async () => {
    const { items } = await client.deliveries.list(id);
    expect(items).toMatchObject(expected);
    return items;
  });

const inquest = (...args) =>
  runCli(args, {
    cwd: folder,
    env: { INQUEST_URL: stack.url, INQUEST_API_KEY: stack.api_key },
  });

const delivered = { notice: 'report', status: 'delivered' };

it('posts the report once to a slow receiver, signed with each secret', async () => {
  // Longer than a message may go unhandled before it is published again.
  receiver.replies.slow = () => sleep(4500);
  const { id } = await start([hook('slow'), hook('quick')]);
  await untilDeliveries(id, delivered, delivered);

  const { report } = await client.runs.get(id);
  expect(report.delivery).toBe('acknowledged');
  expect(receiver.at('slow')).toHaveLength(1);
  const [{ raw, headers, query }] = receiver.at('slow');
  expect(query).toBe(`key=${TOKEN}`);
  for (const secret of SECRETS) {
    expect(new Webhook(secret).verify(raw, headers)).toMatchObject({
      type: 'run.finished',
      data: {
        run_id: id,
        report_id: report.id,
        phase: 'answered',
        parts: 1,
        display_text: report.display_text,
      },
    });
  }
});

it('sends a long report in order, and repeats only the part that failed', async () => {
  receiver.replies.long = () => [receiver.at('long').length === 2 ? 500 : 200];
  const { id } = await start([hook('long')], 'Explain checkout at length');
  await untilDeliveries(id, { ...delivered, parts_sent: 2 });

  const posts = receiver.at('long');
  expect(posts.map(({ data }) => data.part)).toEqual([1, 2, 2]);
  const [first, second, again] = posts.map(
    ({ headers }) => headers['webhook-id'],
  );
  expect(again).toBe(second);
  expect(first).not.toBe(second);
  expect(posts[0].data.display_text + posts[2].data.display_text).toBe(
    (await client.runs.report(id)).display_text,
  );
});

it('posts a pause with its choices, and then the report', async () => {
  const { id } = await start([hook('pause')], 'Checkout with a bad key');
  await untilDeliveries(id, { notice: 'pause', status: 'delivered' });
  await client.runs.resume(id, { choice: 'finish' });
  await untilDeliveries(id, delivered);
  expect(receiver.at('pause')).toMatchObject([
    {
      type: 'run.paused',
      data: {
        pause: {
          choices: [
            { name: 'resume' },
            { name: 'apply_settings' },
            { name: 'finish' },
          ],
        },
      },
    },
    { type: 'run.finished', data: { phase: 'partial' } },
  ]);
});

it('does not post a pause that is over', async () => {
  const [problem, answer] = ['Checkout, resumed', gate()];
  moves.set(problem, { status: 401 });
  receiver.replies.late = () => [503];
  const { id } = await start([hook('late')], problem);
  await untilDeliveries(id, { notice: 'pause', status: 'failed' });

  moves.set(problem, answer.opened);
  delete receiver.replies.late;
  const tries = receiver.at('late').length;
  await client.runs.resume(id, { choice: 'resume' });
  await client.deliveries.retry(id);
  await untilDeliveries(id, { notice: 'pause', status: 'skipped' });
  answer.open();
  await untilDeliveries(id, delivered);
  expect(receiver.at('late').slice(tries)).toMatchObject([
    { type: 'run.finished' },
  ]);
});

it('shows a delivery that stays down as failed, without its secret, and sends it again', async () => {
  receiver.replies.down = () => [503];
  receiver.replies.gone = () => [410];
  const planned = await inquest(
    'plan',
    'Why?',
    '-m',
    'compatible:leaf',
    '--json',
    '--deliver-to',
    hook('down'),
    '--deliver-to',
    hook('gone'),
  );
  const { id } = JSON.parse(planned.stdout);
  const items = await untilDeliveries(
    id,
    { status: 'failed', failures: 3 },
    { status: 'failed', failures: 1 },
  );
  const run = await client.runs.get(id);
  expect(run.report.delivery).toBe('failed');
  const { stdout, stderr } = await inquest('deliveries', id);
  expect(stdout).toMatch(/Failed 3 times\.[^.]+HTTP 503/);
  expect(stderr).toContain('--retry');
  expect(stack.logs()).toContain('A delivery failed');
  const shown = JSON.stringify([
    items,
    run,
    await client.runs.events(id),
    stdout,
    stack.logs(),
  ]);
  for (const secret of [TOKEN, ...SECRETS]) expect(shown).not.toContain(secret);

  delete receiver.replies.down;
  delete receiver.replies.gone;
  expect((await inquest('deliveries', id, '--retry')).code).toBe(0);
  await untilDeliveries(id, delivered, delivered);
  await expect(client.deliveries.retry(id)).rejects.toThrow('No delivery');
});

it('follows no redirect', async () => {
  receiver.replies.moved = () => [307, { location: hook('a', forbidden) }];
  const { id } = await start([hook('moved')]);
  await untilDeliveries(id, {
    status: 'failed',
    error: expect.stringContaining('Redirects are not followed'),
  });
  expect(forbidden.posts).toEqual([]);
});

it('starts no run for a destination that it would not send to', async () => {
  const before = await client.runs.list();
  for (const [url, cause] of [
    [hook('a', forbidden), 'INQUEST_WEBHOOK_ALLOW'],
    [hook('a').replace('//', `//me:${TOKEN}@`), 'user name or password'],
    [`hooks/${TOKEN}`, 'must be a URL'],
  ]) {
    const { problem } = await start([hook('a'), url]).catch((error) => error);
    expect(problem).toMatchObject({
      status: 422,
      field: expect.stringContaining('deliver_to[1]'),
      detail: expect.stringContaining(cause),
    });
    expect(problem.detail).not.toContain(TOKEN);
  }
  expect(await client.runs.list()).toEqual(before);
});

it('delivers while more receivers hang than messages are handled at once', async () => {
  const answer = gate();
  receiver.replies.hanging = () => answer.opened;
  const urls = Array.from({ length: 8 }, (_, n) => `${hook('hanging')}${n}`);
  const hung = await Promise.all(Array.from({ length: 9 }, () => start(urls)));
  await eventually(() => expect(receiver.at('hanging')).toHaveLength(72));

  await untilDeliveries((await start([hook('prompt')])).id, delivered);
  answer.open();
  for (const { id } of hung)
    await untilDeliveries(id, ...urls.map(() => delivered));
  expect(receiver.at('hanging')).toHaveLength(72);
});

it('keeps a retry through a crash, and asks the allow-list again before it', async () => {
  const paths = ['kept', 'barred'];
  for (const path of paths)
    receiver.replies[path] = () => [429, { 'retry-after': '8' }];
  const { id } = await start(paths.map((path) => hook(path)));
  await untilDeliveries(id, { failures: 1 }, { failures: 1 });
  await Promise.all(stack.processes.map((each) => each.kill()));

  delete receiver.replies.kept;
  const tries = receiver.at('barred').length;
  const [host] = stack.processes;
  host.program.env.INQUEST_WEBHOOK_ALLOW = `${receiver.url}/kept`;
  await host.start();
  await untilDeliveries(id, delivered, {
    status: 'failed',
    error: expect.stringContaining('allow-list'),
  });
  expect(receiver.at('barred')).toHaveLength(tries);
});
