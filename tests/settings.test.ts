import { makeHome, makeWorkspace, runCli, serveModel } from '@inquest/testing';
import { describe, expect, it } from '@jest/globals';
import { once } from 'node:events';
import { createServer, request as forward } from 'node:http';
import { chatStack } from './support/chat-stack';
import { SHOP } from './support/scripted-stack';

const chat = chatStack();
const refusal = (problem) => ({ problem });

async function terminal() {
  const session = await chat.session();
  const env = {
    INQUEST_URL: chat.stack.url,
    INQUEST_API_KEY: chat.stack.api_key,
  };
  const inquest = (...args) => runCli(args, { cwd: session.root, env });
  const json = async (...args) =>
    JSON.parse((await inquest(...args, '--json')).stdout);
  const start = (body = {}) =>
    chat.client.runs.start({
      workspace_id: session.workspace_id,
      problem: 'Why?',
      ...body,
    });
  return { ...session, inquest, json, start };
}

describe("a workspace's settings", () => {
  it('have revisions, and a draft that no run uses', async () => {
    const { workspace_id: id, start } = await terminal();
    const { workspaces, runs } = chat.client;
    const settings = {
      model: 'compatible:leaf',
      models: { critic: 'compatible:tree' },
      limits: { max_tokens: 90_000 },
    };
    await workspaces.saveDraft(id, { settings });
    expect(await workspaces.draft(id)).toEqual({ settings });
    await expect(start()).rejects.toMatchObject(
      refusal({ code: 'model_required' }),
    );
    await expect(
      workspaces.saveConfig(id, {
        settings: { models: { solver: 'compatible:laef' } },
      }),
    ).rejects.toMatchObject(
      refusal({ code: 'unknown_model', field: 'models.solver' }),
    );

    expect(
      await workspaces.saveConfig(id, { settings, base_revision: 0 }),
    ).toEqual({ revision: 1, settings });
    expect(await workspaces.draft(id)).toEqual({ settings: null });
    await expect(
      workspaces.saveConfig(id, { settings: {}, base_revision: 0 }),
    ).rejects.toMatchObject(refusal({ code: 'settings_changed' }));

    expect(await runs.wait((await start()).id)).toMatchObject({
      models: { solver: 'compatible:leaf', critic: 'compatible:tree' },
      budget: { limits: { max_tokens: 90_000 } },
    });
    expect(
      await runs.wait((await start({ model: 'offline', budget: 'large' })).id),
    ).toMatchObject({
      models: { critic: 'offline' },
      budget: { limits: { max_tokens: 600_000 } },
    });
  });

  it('reach a paused run only by an explicit choice, and leave its mode', async () => {
    const { start, model, json, inquest } = await terminal();
    const { runs } = chat.client;
    model.intercept = ({ role, model }) =>
      role === 'critic' && model === 'leaf' ? { status: 401 } : undefined;
    const { id } = await start({ model: 'compatible:leaf' });
    const paused = await runs.wait(id);
    await expect(runs.resume(id, { choice: 'apply_settings' })).rejects.toThrow(
      /no saved settings/,
    );

    await inquest('plan', '--configure', '--critic-model', 'compatible:tree');
    expect(await json('plan', '--configure', '--mode', 'quality')).toEqual({
      revision: 2,
      settings: { mode: 'quality', models: { critic: 'compatible:tree' } },
    });
    await runs.resume(id);
    expect(await runs.wait(id)).toMatchObject({
      phase: 'paused',
      settings_revision: 1,
    });

    const run = await json(
      'plan',
      '--choice',
      'apply_settings',
      '--max-tokens',
      '200k',
    );
    expect(run).toMatchObject({
      phase: 'answered',
      mode: 'standard',
      settings_revision: 2,
      models: { solver: 'compatible:leaf', critic: 'compatible:tree' },
      budget: { jobs: 3, limits: { max_tokens: 200_000 } },
    });
    expect(run.budget.tokens.spent).toBeGreaterThan(paused.budget.tokens.spent);
    expect(await json('plan', '--configure', '--reset')).toEqual({
      revision: 3,
      settings: {},
    });
  });
});

describe('from a terminal', () => {
  it('steer adds a constraint without a pause', async () => {
    const { start, model, inquest } = await terminal();
    const release = model.hold('solver');
    const { id } = await start({ model: 'compatible:leaf' });
    await model.reached('solver');
    expect(
      await inquest('steer', id.slice(0, 12), 'Only', 'payment.'),
    ).toMatchObject({
      code: 0,
      stdout: expect.stringContaining('planning again'),
    });
    release();
    const run = await chat.client.runs.wait(id);
    expect(run).toMatchObject({
      phase: 'answered',
      inputs: [{ text: 'Only payment.', status: 'constraint' }],
    });
    expect(run.nodes[0].candidates).toHaveLength(1);
  });

  it('a restart follows the new run, which has its own copy of the sources', async () => {
    const { start, model, json } = await terminal();
    const release = model.hold();
    const sources = [{ name: 'app.log', text: 'payment timed out' }];
    const { id } = await start({ model: 'compatible:leaf', sources });
    await chat.client.runs.input(id, { text: 'What about payment?' });
    release();
    const next = await json('plan', '--choice', 'restart');
    expect(next).toMatchObject({
      problem: 'What about payment?',
      phase: 'answered',
    });
    const sourceOf = async (run_id) =>
      (await chat.client.runs.events(run_id)).items[0].data.spec.workspace
        .sources[0];
    const [first, copy] = await Promise.all([id, next.id].map(sourceOf));
    expect(copy.digest).toBe(first.digest);
    expect(copy.id).not.toBe(first.id);
  });

  it('a run that paused on a bad key resumes with the corrected one', async () => {
    const model = await serveModel();
    const provider = createServer((request, response) => {
      const { method, headers, url } = request;
      if (method === 'POST' && headers.authorization !== 'Bearer right-key')
        return response.writeHead(401).end('{}');
      request.pipe(
        forward(new URL(url, model.url), { method, headers }, (reply) =>
          reply.pipe(response.writeHead(reply.statusCode, reply.headers)),
        ),
      );
    });
    await once(provider.listen(0, '127.0.0.1'), 'listening');
    const cwd = makeWorkspace(SHOP);
    const env = {
      INQUEST_HOME: await makeHome(),
      INQUEST_COMPATIBLE_URL: `http://127.0.0.1:${provider.address().port}/v1`,
    };
    const withKey = (INQUEST_COMPATIBLE_KEY, ...args) =>
      runCli(args, { cwd, env: { ...env, INQUEST_COMPATIBLE_KEY } });
    try {
      const paused = await withKey(
        'wrong-key',
        'plan',
        'Why?',
        '-m',
        'compatible:leaf',
      );
      expect(paused).toMatchObject({
        code: 3,
        stderr: expect.stringContaining('To use a corrected key'),
      });
      const { stdout } = await withKey(
        'right-key',
        'plan',
        '--resume',
        '--json',
      );
      expect(JSON.parse(stdout)).toMatchObject({
        phase: 'answered',
        budget: { jobs: 3 },
      });
    } finally {
      await withKey('', 'down');
      provider.close().closeAllConnections();
      await model.stop();
    }
  }, 120_000);
});
