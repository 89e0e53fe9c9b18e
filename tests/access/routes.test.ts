import { CHAT_PLATFORMS } from '@inquest/contracts';
import { serveModel, startStack, type TestStack } from '@inquest/testing';
import { afterAll, beforeAll, describe, expect, it } from '@jest/globals';
import {
  makeKey,
  makeTenant,
  MODEL,
  send,
  type Tenant,
} from '../support/tenants';

interface Route {
  method: string;
  path: string;
  query: string[];
  takes_json: boolean;
}

const PUBLIC = ['/healthz', '/readyz', '/metrics'];
/** The requests that change nothing, though they are not GETs. */
const READERS_MAY = /^POST \/v1\/(sign-in\/|mcp$)/;
const ADMIN = /^\/v1\/(admin|keys)\b/;

let model: Awaited<ReturnType<typeof serveModel>>;
let stack: TestStack;
let routes: Route[];
/** Those that take another system's secret, and no API key. */
let hooks: Route[];
let ours: Tenant;
let theirs: Tenant;

beforeAll(async () => {
  model = await serveModel();
  stack = await startStack({ env: { INQUEST_COMPATIBLE_URL: model.url } });
  ours = await makeTenant(stack, 'walnut');
  theirs = await makeTenant(stack, 'quince');
  const { text } = await send(stack, undefined, 'GET', '/openapi.json');
  const paths: Record<
    string,
    Record<
      string,
      {
        parameters: { in: string; name: string }[];
        requestBody?: { content: object };
      }
    >
  > = JSON.parse(text).paths;
  const all = Object.entries(paths)
    .filter(([path]) => !PUBLIC.includes(path))
    .flatMap(([path, methods]) =>
      Object.entries(methods).map(([method, { parameters, requestBody }]) => ({
        method: method.toUpperCase(),
        path,
        takes_json: 'application/json' in (requestBody?.content ?? {}),
        query: parameters.filter((p) => p.in === 'query').map((p) => p.name),
      })),
    );
  hooks = all.filter(({ path }) => path.startsWith('/hooks/'));
  routes = all.filter((route) => !hooks.includes(route));
});

afterAll(async () => {
  await stack?.stop();
  await model?.stop();
});

const fill = (path: string, id: string) => path.replace(/\{\w+\}/g, id);

/** The routes that did not answer with the status, as lines that say what they did answer. */
async function exceptions(
  some: Route[],
  key: string | undefined,
  status: number,
) {
  expect(some.length).toBeGreaterThan(0);
  const lines = [];
  for (const { method, path } of some) {
    const reply = await send(stack, key, method, fill(path, theirs.run_id));
    if (reply.status !== status)
      lines.push(`${method} ${path}: ${reply.status}`);
  }
  return lines;
}

describe('every route in the OpenAPI document', () => {
  it('refuses a request with no key', async () => {
    expect(await exceptions(routes, undefined, 401)).toEqual([]);
  });

  it("opens no hook to a stranger, or to an admin's key", async () => {
    const each = hooks.flatMap((hook) =>
      CHAT_PLATFORMS.map((name) => ({ ...hook, path: fill(hook.path, name) })),
    );
    for (const key of [undefined, stack.api_key])
      expect(await exceptions(each, key, 401)).toEqual([]);
  });

  it('refuses a revoked key', async () => {
    const key = await makeKey(stack, { id: 'former', scope: 'admin' });
    await key.client.runs.list();
    await stack.client.keys.revoke('former');
    expect(await exceptions(routes, key.api_key, 401)).toEqual([]);
  });

  it('refuses a sign-in code, but for its exchange', async () => {
    const { code } = await stack.client.access.createCode();
    const others = routes.filter(({ path }) => path !== '/v1/sign-in/token');
    expect(await exceptions(others, code, 401)).toEqual([]);
  });

  it('refuses a read-only key any change', async () => {
    const { api_key, client } = await makeKey(stack, {
      id: 'reader',
      scope: 'read',
    });
    const changes = routes.filter(
      ({ method, path }) =>
        method !== 'GET' && !READERS_MAY.test(`${method} ${path}`),
    );
    expect(await exceptions(changes, api_key, 403)).toEqual([]);
    expect((await client.runs.get(theirs.run_id)).phase).toBe('answered');
  });

  it("keeps administration from a write key, and from an admin's browser", async () => {
    const admin = routes.filter(({ path }) => ADMIN.test(path));
    const { api_key } = await makeKey(stack, { id: 'writer' });
    expect(await exceptions(admin, api_key, 403)).toEqual([]);
    const { code } = await stack.client.access.createCode();
    const { text } = await send(stack, code, 'POST', '/v1/sign-in/token');
    expect(await exceptions(admin, JSON.parse(text).token, 403)).toEqual([]);
  });

  it("refuses another workspace's id in its path", async () => {
    const before = await stack.client.runs.get(theirs.run_id);
    const served = [];
    for (const { method, path } of routes.filter((r) => r.path.includes('{'))) {
      for (const id of Object.values(theirs.ids)) {
        // Any text is a name that a new session may have.
        if (path.startsWith('/v1/sessions') && id !== theirs.session_id)
          continue;
        for (const spelling of [id, `%20${id}`]) {
          const url = fill(path, spelling);
          const { status, text } = await send(stack, ours.api_key, method, url);
          // In the gate's words: a route's own 404 could hide a hole.
          const isRefused =
            status === 403 || /that this key may use/.test(text);
          if (!isRefused) served.push(`${method} ${url}: ${status}`);
        }
      }
    }
    expect(served).toEqual([]);
    expect(await stack.client.runs.get(theirs.run_id)).toEqual(before);
  });

  it("refuses another workspace's id in its body or query", async () => {
    const fields = {
      ...theirs.ids,
      continue_from: theirs.run_id,
      continuation_id: theirs.investigation_id,
      continue: theirs.investigation_id.toUpperCase(),
    };
    const served = [];
    for (const { method, path, takes_json } of routes) {
      if (path === '/v1/sign-in/token') continue;
      for (const [field, id] of Object.entries(fields)) {
        const own = fill(path, ownId(path));
        const url = takes_json ? own : `${own}?${field}=${id}`;
        const { status, text } = await send(stack, ours.api_key, method, url, {
          [field]: id,
        });
        if (
          status !== 403 &&
          !(status === 404 && JSON.parse(text).field === field)
        )
          served.push(`${method} ${path} with ${field}: ${status}`);
      }
    }
    expect(served).toEqual([]);
  });

  it("shows a key its own workspace, and nothing of another's", async () => {
    let seen = '';
    for (const { path, query } of routes.filter((r) => r.method === 'GET')) {
      const url =
        fill(path, ownId(path)) + (query.includes('q') ? '?q=checkout' : '');
      const { status, text } = await send(stack, ours.api_key, 'GET', url);
      expect([url, status < 500]).toEqual([url, true]);
      seen += text;
    }
    const marks = (tenant: Tenant) => [
      ...Object.values(tenant.ids),
      tenant.name,
      tenant.path,
    ];
    expect(marks(ours).filter((mark) => !seen.includes(mark))).toEqual([]);
    expect(marks(theirs).filter((mark) => seen.includes(mark))).toEqual([]);
  });
});

/** The id of ours that suits a path. */
function ownId(path: string) {
  const ids: Record<string, string> = ours.ids;
  return ids[`${path.split('/')[2]?.slice(0, -1)}_id`] ?? ours.run_id;
}

describe('a restricted key', () => {
  it('gains nothing by how it spells a path', async () => {
    const paths = [
      '/V1/KEYS',
      '/v1/keys/',
      `/v1/RUNS/${theirs.run_id}/`,
      `/v1/runs/${theirs.run_id.replace('r', '%72')}`,
    ];
    const replies = paths.map((path) => send(stack, ours.api_key, 'GET', path));
    expect((await Promise.all(replies)).map(({ status }) => status)).toEqual([
      403, 403, 404, 404,
    ]);
  });

  it('finds its workspace by its path, and registers no other', async () => {
    const { workspaces } = ours.client;
    expect((await workspaces.open({ path: ours.path })).id).toBe(
      ours.workspace_id,
    );
    await expect(workspaces.open({ path: theirs.path })).rejects.toThrow(
      'not a workspace that this key may use',
    );
  });

  it("cannot go on with another's investigation by an alias, or from a slash command", async () => {
    const { api_key, workspace_id, session_id } = ours;
    const id = theirs.investigation_id;
    const step = {
      step: 'More',
      findings: 'None',
      model: MODEL,
      session_id: id,
    };
    const text = `/thinkdeep --step More --findings None --model ${MODEL} --continue ${id}`;
    const replies = [
      await send(stack, api_key, 'POST', '/v1/investigations', step),
      await send(
        stack,
        api_key,
        'POST',
        `/v1/sessions/${session_id}/messages`,
        { text, workspace_id },
      ),
    ];
    for (const reply of replies)
      expect(reply.text).toContain('that this key may use');
    expect((await theirs.client.investigations.get(id)).steps).toHaveLength(1);
  });

  it('is the actor of what it does', async () => {
    const { id } = await ours.client.runs.start({
      workspace_id: ours.workspace_id,
      problem: 'Why does checkout fail?',
      model: MODEL,
    });
    const { items } = await ours.client.runs.events(id);
    expect(items[0]).toMatchObject({ type: 'RunStarted', actor: 'key:walnut' });
  });
});

it('keeps an investigation to its key and to admins', async () => {
  const { client } = await makeKey(stack, { id: 'anywhere' });
  const id = theirs.investigation_id;
  await expect(client.investigations.get(id)).rejects.toMatchObject({
    problem: { status: 404 },
  });
  expect((await client.investigations.list()).items).toEqual([]);
  expect((await stack.client.investigations.get(id)).steps).toHaveLength(1);
});
