import {
  makeWorkspace,
  readFile,
  serveModel,
  startStack,
  useTools,
} from '@inquest/testing';
import { afterAll, beforeAll, expect, it } from '@jest/globals';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { connectMcp, overHttp, overStdio } from './support/mcp-client';

const SHOP = {
  'shop/payment.py':
    'def charge(order):\n    return gateway.post(order, timeout_seconds=2)\n',
  'shop/pool.py': 'def open_pool():\n    return Pool(max_connections=50)\n',
};
const LOG = `2026-01-05T12:00:01Z INFO pool in_use=3 of=50
2026-01-05T12:00:03Z ERROR charge gave up after 2000 ms
2026-01-05T12:00:04Z WARN gateway answered after 2900 ms
`;
const STATUS_PAGE = 'The gateway is slow around noon.\n';

const READS = [
  'shop/payment.py',
  'shop/pool.py',
  '@included/app.log',
  '@included/checked/status.txt',
];
const ANSWER = `A charge gives up after two seconds [shop/payment.py:2] [supports R1].
The gateway answered later than that [@included/app.log:2-3] [supports R1].
Its status page says that it is slow [@included/checked/status.txt:1] [supports R1].
The pool holds 50 connections [shop/pool.py:2] [contradicts R2].
Only 3 were in use [@included/app.log:1] [contradicts R2].`;

const prompts = [];
let server, stack;

beforeAll(async () => {
  server = await serveModel({
    intercept(prompt) {
      prompts.push(prompt);
      if (prompt.role !== 'solver') return undefined;
      return prompt.turn > 0
        ? { text: ANSWER }
        : useTools(prompt, ...READS.map((path) => readFile(path)));
    },
  });
  stack = await startStack({ env: { INQUEST_COMPATIBLE_URL: server.url } });
});

afterAll(async () => {
  await stack?.stop();
  await server?.stop();
});

const lastPrompt = (wanted) =>
  prompts.findLast(({ role }) => role === wanted).text;

it.each(['stdio', 'HTTP'])(
  'leads from a hunch to a checked conclusion over %s',
  async (transport) => {
    const root = makeWorkspace(SHOP);
    const elsewhere = makeWorkspace({
      'app.log': LOG,
      'status.txt': STATUS_PAGE,
    });
    const isLocal = transport === 'stdio';
    const { client, call } = await connectMcp(
      isLocal ? overStdio(stack, root) : overHttp(stack),
    );
    const given = isLocal
      ? {
          files_checked: ['shop/payment.py', join(elsewhere, 'status.txt')],
          include: [join(elsewhere, 'app.log')],
        }
      : {
          files_checked: [
            { path: 'shop/payment.py', content: SHOP['shop/payment.py'] },
            { path: 'status.txt', content: STATUS_PAGE },
          ],
          include: [{ name: 'app.log', text: LOG }],
        };

    try {
      const first = await call('thinkdeep', {
        step: `Why do checkouts fail at noon? (${transport})`,
        findings: 'One charge in ten ends in an error.',
        hypothesis: 'The payment timeout is too short',
        rival: ['The connection pool runs dry'],
        confidence: 'high',
        files_checked: given.files_checked,
        next_step_required: true,
        model: 'compatible:leaf',
      });
      expect(first.metadata.advice).toMatchObject({
        ready_to_conclude: false,
        reasons: [expect.stringContaining('H2 (The connection pool runs dry)')],
        suggestion: 'challenge',
      });
      expect(lastPrompt('analyst')).not.toContain('max_connections');

      const { items } = await call('list', { q: transport });
      expect(items.map(({ id }) => id)).toEqual([first.continuation_id]);
      const id = first.continuation_id.slice(0, 18);

      const told = [];
      const input = {
        id,
        workspace: root,
        include: given.include,
        idempotency_key: transport,
      };
      const tested = await call('challenge', input, {
        onprogress: ({ message }) => told.push(message),
      });
      expect(tested).toMatchObject({
        status: 'answered',
        hypotheses: [
          { verdicts: [{ verdict: 'supported', provisional: false }] },
          { verdicts: [{ verdict: 'contradicted', provisional: false }] },
        ],
      });
      expect(told).toContain(`Waiting for ${tested.id}.`);
      expect(lastPrompt('solver')).toContain('Step 1: One charge in ten');
      expect(lastPrompt('solver')).not.toContain('checked/payment.py');
      expect((await call('challenge', input)).id).toBe(tested.id);
      expect(await call('get_result', { id: tested.id.slice(4, 12) })).toEqual(
        tested,
      );

      const last = await call('thinkdeep', {
        continuation_id: id,
        step: 'Weigh the verdicts',
        findings: 'The pool was idle while charges timed out.',
        supports: ['H1'],
        refute: ['H2'],
        confidence: 'almost_certain',
      });
      expect(lastPrompt('analyst')).toContain('H2: contradicted\n- Against: ');
      expect(last.metadata.advice.ready_to_conclude).toBe(true);
      const [held, rival] = last.metadata.hypotheses;
      expect([held.status, rival.status]).toEqual(['validated', 'refuted']);
      expect(
        rival.verdicts[0].evidence.flatMap(({ citations }) => citations),
      ).toMatchObject([
        {
          path: 'shop/pool.py',
          quote: expect.stringContaining('max_connections=50'),
        },
        {
          path: '@included/app.log',
          quote: expect.stringContaining('in_use=3'),
        },
      ]);
      expect(last.report).toMatch(
        /## Conclusion\n\nThe payment timeout[^#]*`shop\/payment.py:2`[^#]*## Ruled out\n\nThe connection pool[^#]*Step 2: The pool was idle[^#]*`@included\/app.log:1`/,
      );

      expect(await call('verify', { id })).toMatchObject({
        current: 5,
        stale: 0,
      });
      writeFileSync(
        join(root, 'shop/payment.py'),
        SHOP['shop/payment.py'].replace('=2', '=10'),
      );
      expect(await call('verify', { id: tested.id })).toMatchObject({
        current: 4,
        stale: 1,
      });
    } finally {
      await client.close();
    }
  },
);
