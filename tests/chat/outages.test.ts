import { eventually } from '@inquest/testing';
import { afterAll, beforeAll, expect, it } from '@jest/globals';
import { serveCollector } from '../support/collector';
import { gate } from '../support/scripted-stack';
import { storeOf } from '../support/store';
import { platformStack, untilAcknowledged } from './platform-stack';

let collector;
beforeAll(async () => {
  collector = await serveCollector();
});
afterAll(() => collector?.stop());

const chat = platformStack({ split: true, env: () => collector.env });
const store = storeOf(chat);

const PLAN = '/deep-planning Why does checkout time out?';

async function crash(service) {
  await chat.stack.process(service).kill();
  await chat.stack.process(service).start();
}

it('acknowledges a command while the session service hangs, and starts it after the gateway has died', async () => {
  const here = chat.channel('slack');
  chat.stack.process('session').signal('SIGSTOP');
  expect((await here.type(PLAN)).body.text).toMatch(/^Received/);
  await crash('gateway');
  chat.stack.process('session').signal('SIGCONT');
  await untilAcknowledged(chat.client, await here.runId());
  expect(await here.runs()).toHaveLength(1);
});

it("posts a follow-up's answer and an analysis, each asked once, after the gateway has died", async () => {
  const here = chat.channel('discord');
  await here.type(PLAN);
  await here.until(/Answered\./);
  const [{ open, opened }, asked] = [gate(), []];
  chat.intercept = ({ role }) => {
    if (/assistant|analyst/.test(role)) asked.push(role);
    return opened;
  };
  await here.type('/inquest Which file was that?');
  await here.type('/thinkdeep --step "Find it" --findings "It is slow"');
  await eventually(() => expect(asked).toHaveLength(2));
  await crash('gateway');
  chat.discord.closeReplyWindows();
  open();
  await here.until(/From a summary/);
  await here.until(/Step 1/);
  expect(asked).toHaveLength(2);
});

it('does not pay again for an analysis that failed while the gateway was away', async () => {
  const here = chat.channel('discord');
  const { open, opened } = gate();
  let asked = 0;
  chat.intercept = ({ role }) => {
    if (role !== 'analyst') return undefined;
    asked++;
    return opened.then(() => ({ status: 401 }));
  };
  await here.type('/thinkdeep --step "Find it" --findings "It is slow"');
  await eventually(() => expect(asked).toBe(1));
  await chat.stack.process('gateway').kill();
  open();
  await eventually(async () =>
    expect(await store.query('SELECT FROM attempt_queue')).toEqual([]),
  );
  await chat.stack.process('gateway').start();
  await here.until(/401|key/);
  expect(asked).toBe(1);
});

it('answers while the database hangs, without claiming to have saved anything', async () => {
  const here = chat.channel('slack');
  const mention = chat.slack.say('@inquest /deep-planning Why?', here);
  await store.database.transaction(async (sql) => {
    await sql.query('LOCK TABLE events');
    const [command, event] = await Promise.all([
      here.type('/deep-planning --help'),
      chat.send('slack', mention),
    ]);
    expect(command.body.text).toMatch(/cannot confirm/);
    expect(event.status).toBe(503);
  });
  expect((await chat.send('slack', mention)).status).toBe(200);
  await untilAcknowledged(chat.client, await here.runId());
  expect(await here.runs()).toHaveLength(1);
});

it("keeps none of a deleted run's text, and no secret, and still knows a retry", async () => {
  const here = chat.channel('mattermost');
  const problem = `Why do zebras time out? ${'At length. '.repeat(500)}`;
  const request = chat.mattermost.command('/deep-planning', problem, here);
  await chat.send('mattermost', request);
  const run_id = await here.runId();
  await untilAcknowledged(chat.client, run_id);
  await store.settled();
  await chat.client.runs.delete(run_id);
  await eventually(async () =>
    expect(await store.tablesHolding('zebras')).toEqual([]),
  );
  expect((await chat.send('mattermost', request)).status).toBe(200);
  await store.settled();
  expect(await here.runs()).toEqual([]);

  const traces = collector.requests.map(({ body }) => body).join('');
  expect(traces).toContain('/hooks/chat/:platform');
  for (const secret of Object.values(chat.platforms).flatMap(
    (p) => p.secrets,
  )) {
    expect(traces).not.toContain(secret);
    expect(await store.tablesHolding(secret)).toEqual([]);
  }
});
