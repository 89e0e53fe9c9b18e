import {
  createDatabase,
  makeFolder,
  makeWorkspace,
  serveModel,
  startNats,
  startStack,
} from '@inquest/testing';
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import pg from 'pg';
import { cliOf } from '../support/store';
import { frozenPath, frozenText } from './frozen-files';

/** Stands for the workspace's folder in the frozen files. */
export const FROZEN_ROOT = '/frozen/workspace';

// Unfinished work would move at once, and its views with it. A new epoch stops its clock.
const HOLD_WORK = `
  UPDATE public.messages SET due_at = 'infinity';
  UPDATE public.attempt_queue SET lease_until = 'infinity', epoch = epoch + 1`;
const RELEASE_WORK = `
  UPDATE public.messages SET due_at = now() WHERE due_at = 'infinity';
  UPDATE public.attempt_queue SET lease_until = NULL WHERE lease_until = 'infinity'`;

export async function query(database_url, sql) {
  const client = new pg.Client(database_url);
  await client.connect();
  try {
    return (await client.query(sql)).rows;
  } finally {
    await client.end();
  }
}

/** The model settings that the release ran with. `text` has no native tool calls. */
export function modelSettings(url) {
  const connections = { text: { url, native_tools: false } };
  const folder = makeWorkspace({ 'a.json': JSON.stringify({ connections }) });
  return {
    INQUEST_COMPATIBLE_URL: url,
    INQUEST_CONNECTIONS: join(folder, 'a.json'),
  };
}

/** Today's services, started on the release's database. Its unfinished work waits for `releaseWork`. */
export async function startOnReleasedData() {
  const root = makeFolder('workspace');
  cpSync(frozenPath('workspace'), root, { recursive: true });
  const database_url = await createDatabase();
  const dump = frozenText('database.sql').replaceAll(FROZEN_ROOT, root);
  await query(database_url, dump + HOLD_WORK);

  const [model, nats] = await Promise.all([serveModel(), startNats()]);
  const stack = await startStack({
    servers: { database_url, nats },
    env: modelSettings(model.url),
  });
  const neutral = (text) => text.replaceAll(root, FROZEN_ROOT);

  async function overHttp({ request, accept = 'application/json', api_key }) {
    const [method, path] = request.split(' ');
    const response = await fetch(stack.url + path, {
      method,
      headers: { accept, authorization: `Bearer ${api_key ?? stack.api_key}` },
    });
    const text = neutral(await response.text());
    const isJson = response.headers.get('content-type').includes('json');
    return { status: response.status, body: isJson ? JSON.parse(text) : text };
  }

  async function overCli({ request }) {
    const [, ...args] = request.split(' ');
    const { code, stdout } = await cliOf(stack, args);
    const text = neutral(stdout);
    const isJson = args.includes('--json') && text !== '';
    return { status: code, body: isJson ? JSON.parse(text) : text };
  }

  return {
    ...stack,
    root,
    /** `request` is such as `GET /v1/runs` or `inquest list --json`. */
    ask: (view) =>
      view.request.startsWith('inquest ') ? overCli(view) : overHttp(view),
    releaseWork: () => query(database_url, RELEASE_WORK),
    async stop() {
      await stack.stop();
      await Promise.all([nats.stop(), model.stop()]);
    },
  };
}
