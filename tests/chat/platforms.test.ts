import { eventually, PlayedSlack, solution } from '@inquest/testing';
import { afterEach, describe, expect, it } from '@jest/globals';
import { gate } from '../support/scripted-stack';
import { platformStack, untilAcknowledged } from './platform-stack';

const chat = platformStack();
const { slack, mattermost, discord, platforms, channel, send } = chat;

const PLAN = '/deep-planning Why does checkout time out?';
const REPORT = /Answered\./;
const FOLLOW_UP = /From a summary of the report/;
const HOSTILE =
  '@channel <!here> <@U1> @everyone <script>alert(1)</script> \u001b[31m ![x](http://127.0.0.1:1/x.png)';

afterEach(() => {
  chat.intercept = undefined;
  for (const platform of Object.values(platforms))
    platform.intercept = undefined;
});

/** Holds the model's replies until the returned function is called. */
function holdModel() {
  const { open, opened } = gate();
  chat.intercept = () => opened;
  return open;
}

const answerWith = (answer) => (prompt) =>
  prompt.role === 'solver' && prompt.read.length > 0
    ? { text: `${answer}\n\n${solution(prompt)}` }
    : undefined;

describe.each(Object.entries(platforms))('%s', (name, platform) => {
  it('acknowledges a command, starts one run for it and its retries, and posts the report after the reply window', async () => {
    const here = channel(name);
    const release = holdModel();
    const request = platform.command('/deep-planning', 'Why & when?', here);
    // A stack that has just started may be too slow to confirm the first in time.
    const acknowledged = () =>
      eventually(async () => {
        const { status, body } = await send(name, request);
        expect(status).toBe(200);
        expect(body.text ?? body.data.content).toMatch(/^Received/);
      });
    await Promise.all([acknowledged(), acknowledged()]);
    const run_id = await here.runId();
    platform.closeReplyWindows();
    release();
    await untilAcknowledged(chat.client, run_id);
    expect(await here.until(REPORT)).toMatchObject({ is_private: false });

    await send(name, request);
    await here.type('/deep-planning --help');
    expect(await here.until(/^I answer/)).toMatchObject({ is_private: true });
    expect(await here.runs()).toMatchObject([{ question: 'Why & when?' }]);
    expect(
      here.posts().filter(({ text }) => /^Started/.test(text)),
    ).toHaveLength(1);
    const { items } = await chat.client.runs.events(run_id);
    expect(items[0].actor).toBe(`${name}:${here.channel_id}`);
  });

  it('refuses a forged, an expired or an unsigned request, and starts nothing', async () => {
    const here = channel(name);
    const make = (from, at = {}) =>
      from.command('/deep-planning', 'Why?', { ...here, ...at });
    const { headers, body } = make(platform);
    const stranger = Object.assign(new platform.constructor(), {
      url: platform.url,
    });
    const bad = [make(stranger), { body: '' }];
    // Mattermost sends a fixed token, and neither a signature nor a time.
    if (name !== 'mattermost')
      bad.push(
        { headers, body: body.replace('Why', 'How') },
        { headers: { 'content-type': headers['content-type'] }, body },
        make(platform, { age_seconds: 330 }),
      );
    for (const request of bad)
      expect((await send(name, request)).status).toBe(401);
    await here.type('/deep-planning --status');
    await here.until(/^Nothing is running/);
    expect(here.posts()).toHaveLength(1);
  });

  it('posts a pause with its choices, and takes the answer', async () => {
    const here = channel(name);
    const release = holdModel();
    await here.type(PLAN);
    const run_id = await here.runId();
    await here.type('/inquest The schema must not change.');
    const pause = await here.until(/^Run .* is paused/);
    release();
    expect(pause.is_private).toBe(false);
    if (name === 'mattermost') {
      const [typed] = /\/deep-planning [^`]*add_constraint/.exec(pause.text);
      await here.type(typed, { thread_id: pause.id });
    } else {
      expect(pause.buttons).toHaveLength(3);
      await send(name, platform.press(pause.buttons[0], here));
    }
    const report = await untilAcknowledged(chat.client, run_id);
    expect(report.display_text).toContain('The schema must not change.');
  });

  it("posts a follow-up's answer and an analysis after the reply window", async () => {
    const here = channel(name);
    await here.type(PLAN);
    await here.until(REPORT);
    const release = holdModel();
    await here.type('/inquest Which file was that?');
    await here.type(
      '/thinkdeep --step "Find the cause" --findings "It is slow"',
    );
    platform.closeReplyWindows();
    release();
    const answer = await here.until(FOLLOW_UP);
    expect(answer.text).toContain('Which file was that?');
    const analysis = await here.until(/thinkdeep-[\da-f]{8}/);
    expect([answer.is_private, analysis.is_private]).toEqual([false, false]);
  });

  it('shows mentions, HTML, images and terminal escapes as text', async () => {
    const here = channel(name);
    chat.intercept = answerWith(`${HOSTILE}\n\n\`\`\`\n${HOSTILE}\n\`\`\``);
    await here.type(`/deep-planning Why ${HOSTILE}`);
    await untilAcknowledged(chat.client, await here.runId());
    await here.type('/deep-planning --status');
    await eventually(() =>
      expect(here.posts().some((post) => post.is_private)).toBe(true),
    );
    expect(here.posts().filter((post) => post.is_live)).toEqual([]);
    const shown = here
      .posts()
      .map(({ text }) => text)
      .join('\n');
    expect(shown).not.toContain('\u001b');
    expect(shown).toContain('alert(1)');
  });

  it('posts a long report in order, and repeats only a part that failed', async () => {
    const here = channel(name);
    const numbered = (from, count, line) =>
      Array.from({ length: count }, (_, n) => `mark${from + n} ${line}`);
    chat.intercept = answerWith(
      [
        ...numbered(
          0,
          40,
          'The checkout waits for the payment to settle first.\n',
        ),
        '```python',
        ...numbered(
          40,
          300,
          '= order.settings.timeout_seconds < limit and retry',
        ),
        '```',
      ].join('\n'),
    );
    let tries = 0;
    platform.intercept = ({ body }) =>
      JSON.stringify(body).includes('mark') && ++tries === 2
        ? { status: 429, headers: { 'retry-after': '1' } }
        : undefined;
    await here.type(PLAN);
    const report = await untilAcknowledged(chat.client, await here.runId());

    expect(report.display_text.length).toBeGreaterThan(20_000);
    const parts = here.posts().filter(({ text }) => !/^Started/.test(text));
    expect(tries).toBeGreaterThan(2);
    expect(parts.flatMap(({ text }) => text.match(/mark\d+/g) ?? [])).toEqual(
      report.display_text.match(/mark\d+/g),
    );
    for (const { text } of parts) expect(text.split('```').length % 2).toBe(1);
    for (const { thread_id } of parts.slice(1))
      expect(thread_id).toBe(parts[0].id);
  });

  it('shows that the bot is not in the channel, and sends again once it is', async () => {
    const here = channel(name);
    platform.channels.delete(here.channel_id);
    await here.type(PLAN);
    const run_id = await eventually(async () => {
      const [{ id }] = await here.runs();
      expect((await chat.client.deliveries.list(id)).items).toMatchObject([
        {
          type: name,
          status: 'failed',
          error: expect.stringMatching(/to the channel/),
        },
      ]);
      return id;
    });
    expect(await here.until(/cannot post.*to the channel/)).toMatchObject({
      is_private: true,
    });
    platform.channels.add(here.channel_id);
    await chat.client.deliveries.retry(run_id);
    await here.until(REPORT);
  });

  it('keeps a private reply private through a rate limit', async () => {
    const here = channel(name);
    platform.intercept = () => {
      platform.intercept = undefined;
      return { status: 429, headers: { 'retry-after': '0.05' } };
    };
    await here.type('/deep-planning --help');
    expect(await here.until(/^I answer/)).toMatchObject({ is_private: true });
  });

  it('tells the author when a channel has no workspace', async () => {
    const here = channel(name, platform.addChannel());
    await here.type(PLAN);
    const { text, is_private } = await here.until(/has no workspace/);
    expect(text).toContain(`${name}: ${here.channel_id}`);
    expect(is_private).toBe(true);
  });
});

it.each(['slack', 'mattermost'])(
  'posts nothing to a response URL that is not at %s',
  async (name) => {
    const foreign = await new PlayedSlack().start();
    const here = channel(name);
    await here.type('/deep-planning --help', { reply_origin: foreign.url });
    await here.until(/^I answer/).finally(() => foreign.stop());
    expect(foreign.paths).toEqual([]);
  },
);

it("answers Slack's and Discord's handshakes", async () => {
  const check = slack.signed({ type: 'url_verification', challenge: 'abc' });
  expect((await send('slack', check)).body).toEqual({ challenge: 'abc' });
  const ping = discord.signed({ type: 1 });
  expect((await send('discord', ping)).body).toEqual({ type: 1 });
});

it("takes a mention or a reply in the run's thread on Slack, and no chatter", async () => {
  const here = channel('slack');
  const speak = (text, at = {}, fields = {}) =>
    send('slack', slack.say(text, { ...here, ...at }, fields));
  await here.type('/deep-planning');
  await here.until(/Mention me/);
  await speak('Lunch, anyone?');
  await speak('Pizza', { thread_id: '1.1' });
  await speak('@inquest I am a bot', {}, { bot_id: 'B1' });
  await speak('@inquest An edit', {}, { subtype: 'message_changed' });
  await speak('@inquest Why does <https://shop.test|checkout> time out?');
  const report = await here.until(REPORT);
  expect(await here.runs()).toMatchObject([
    { question: 'Why does checkout (https://shop.test) time out?' },
  ]);

  await speak('Which file?', { thread_id: report.id });
  expect(await here.until(FOLLOW_UP)).toMatchObject({ thread_id: report.id });
});

it("lets neither an earlier run's thread nor its buttons steer the latest run", async () => {
  const here = channel('slack');
  await here.type(PLAN);
  const [earlier, report] = [await here.runId(), await here.until(REPORT)];
  const started = await here.until(/^Started/);
  await here.type('/thinkdeep --step "Find it" --findings "It is slow"');
  const analysis = await here.until(/Step 1/);
  const release = holdModel();
  await here.type('/deep-planning And the retries?');
  await here.until(/^Started[^]*retries/);
  for (const { id } of [analysis, started, report])
    await send('slack', slack.say('Thanks', { ...here, thread_id: id }));
  await send('slack', slack.press(`${earlier} finish`, here));
  await eventually(() =>
    expect(
      here.posts().filter(({ text }) => /earlier run/.test(text)),
    ).toHaveLength(3),
  );
  expect((await here.runs())[0].phase).toBe('running');
  release();
});

it('takes a trigger word on Mattermost, and no chatter', async () => {
  const here = channel('mattermost');
  await here.type('/deep-planning');
  await here.until(/Mention me/);
  await send('mattermost', mattermost.say('Lunch, anyone?', here));
  await send('mattermost', mattermost.say('@inquest Why so slow?', here));
  await here.until(REPORT);
  expect(await here.runs()).toMatchObject([{ question: 'Why so slow?' }]);
});

it("answers in a Discord thread, with its channel's workspace", async () => {
  const thread = channel('discord', discord.addChannel());
  await channel('discord').type(PLAN, { thread_id: thread.channel_id });
  await thread.until(REPORT);
});

it('posts the report of a cancelled run once', async () => {
  const here = channel('mattermost');
  const release = holdModel();
  await here.type(PLAN);
  const run_id = await here.runId();
  await here.type('/deep-planning --cancel');
  await untilAcknowledged(chat.client, run_id);
  await here.until(/^The run has ended/);
  release();
  expect(
    here.posts().filter(({ text }) => /Cancelled\./.test(text)),
  ).toHaveLength(1);
});

it('has shown no secret in a log, an event, a delivery or a metric', async () => {
  const { client, stack } = chat;
  const shown = [
    stack.logs(),
    await (await fetch(`${stack.url}/metrics`)).text(),
  ];
  for (const { id } of (await client.runs.list({ limit: 100 })).items)
    shown.push(
      JSON.stringify(await client.runs.events(id)),
      JSON.stringify(await client.deliveries.list(id)),
    );
  const secrets = Object.values(platforms).flatMap((each) => each.secrets);
  const text = shown.join('\n');
  expect(text).toContain('A delivery failed');
  expect(secrets.filter((secret) => text.includes(secret))).toEqual([]);
});

it('masks a secret in a chat message, and says so in the reply', async () => {
  const here = channel('slack');
  await here.type('/deep-planning Why is password=hunter22 refused?');
  await here.until(/Masked 1 secret-looking value/);
  expect(await here.runs()).toMatchObject([
    { question: 'Why is password=[MASKED] refused?' },
  ]);
});
