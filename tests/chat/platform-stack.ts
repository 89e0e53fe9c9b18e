import {
  eventually,
  makeWorkspace,
  PlayedDiscord,
  PlayedMattermost,
  PlayedSlack,
  serveModel,
  startStack,
} from '@inquest/testing';
import { afterAll, beforeAll, expect } from '@jest/globals';
import { join } from 'node:path';
import { SHOP } from '../support/scripted-stack';

const CHANNELS_EACH = 16;

export const ALERTS_TOKEN = 'a-token-for-alerts-only';

/** One stack for a test file, with the three platforms. Each test takes a mapped channel of its own. */
export function platformStack({
  alerts = () => [],
  env = () => ({}),
  ...options
} = {}) {
  const platforms = {
    slack: new PlayedSlack(),
    mattermost: new PlayedMattermost(),
    discord: new PlayedDiscord(),
  };
  const unused = [];
  const context = {
    ...platforms,
    platforms,
    root: undefined,
    stack: undefined,
    client: undefined,
    /** Sees the model's requests first. */
    intercept: undefined,
    channel,
    send,
  };
  let model;

  beforeAll(async () => {
    const played = Object.values(platforms);
    await Promise.all(played.map((platform) => platform.start()));
    model = await serveModel({
      intercept: (prompt) => context.intercept?.(prompt),
    });
    context.root = makeWorkspace(SHOP);
    for (const [name, platform] of Object.entries(platforms))
      for (let count = 0; count < CHANNELS_EACH; count++)
        unused.push({ [name]: platform.addChannel(), workspace: context.root });
    const file = JSON.stringify({ channels: [...unused], alerts: alerts() });
    context.stack = await startStack({
      ...options,
      env: {
        ...Object.assign({}, ...played.map((platform) => platform.env)),
        INQUEST_INTEGRATIONS: join(makeWorkspace({ file }), 'file'),
        INQUEST_ALERTS_TOKEN: ALERTS_TOKEN,
        INQUEST_COMPATIBLE_URL: model.url,
        INQUEST_MODEL: 'compatible:leaf',
        INQUEST_DELIVERY_RETRY_SECONDS: '0.1,0.1',
        INQUEST_LOG_LEVEL: 'debug',
        ...env(),
      },
    });
    context.client = context.stack.client;
  });

  afterAll(async () => {
    await context.stack?.stop();
    await model?.stop();
    for (const platform of Object.values(platforms)) platform.stop();
  });

  async function send(name, request) {
    const response = await fetch(`${context.stack.url}/hooks/chat/${name}`, {
      method: 'POST',
      ...request,
    });
    return { status: response.status, body: await response.json() };
  }

  function channel(name, channel_id = takeChannel(name)) {
    const platform = platforms[name];
    const posts = () =>
      platform.posts.filter((post) => post.channel_id === channel_id);
    /** Waits for a post that matches, and gives it. */
    const until = (pattern) =>
      eventually(() => {
        const texts = posts().map(({ text }) => text);
        expect(texts).toContainEqual(expect.stringMatching(pattern));
        return posts().find(({ text }) => pattern.test(text));
      });
    return {
      channel_id,
      posts,
      until,
      /** Types a line that starts with a slash command. */
      type(line, at = {}) {
        const [, command, text] = /^(\S+) ?(.*)/s.exec(line);
        const occasion = { channel_id, ...at };
        return send(name, platform.command(command, text, occasion));
      },
      runId: async () => /run-[\w-]+/.exec((await until(/^Started/)).text)[0],
      runs: async () =>
        (await context.client.runs.list({ limit: 100 })).items.filter((run) =>
          run.session_id.includes(channel_id),
        ),
    };
  }

  function takeChannel(name) {
    const index = unused.findIndex((entry) => entry[name]);
    return unused.splice(index, 1)[0][name];
  }

  return context;
}

export const untilAcknowledged = (client, run_id) =>
  eventually(async () => {
    const { report } = await client.runs.get(run_id);
    expect(report?.delivery).toBe('acknowledged');
    return report;
  });
