import {
  eventually,
  makeWorkspace,
  serveModel,
  startStack,
} from '@inquest/testing';
import { afterAll, beforeAll, expect } from '@jest/globals';
import { randomUUID } from 'node:crypto';
import { gate, SHOP } from './scripted-stack';

export const LEAF = '--model compatible:leaf';

/** The model as one test sees it: what it was asked, and when it may answer. */
function watchedModel() {
  const model = {
    prompts: [],
    intercept: undefined,
    /** Holds every reply, or one role's, until the returned function is called. */
    hold(role?) {
      const { open, opened } = gate();
      model.intercept = (prompt) =>
        !role || prompt.role === role ? opened : undefined;
      return open;
    },
    reached: (role) =>
      eventually(() =>
        expect(model.prompts.map((prompt) => prompt.role)).toContain(role),
      ),
  };
  return model;
}

/** One stack for a test file. Each session has a workspace of its own, and the model's attention. */
export function chatStack() {
  let server, model;
  const context = { session, stack: undefined, client: undefined };

  beforeAll(async () => {
    server = await serveModel({
      intercept(prompt) {
        if (!GRAPH_OR_CHAT.test(prompt.role)) return undefined;
        model.prompts.push(prompt);
        return model.intercept?.(prompt);
      },
    });
    context.stack = await startStack({
      env: { INQUEST_COMPATIBLE_URL: server.url },
    });
    context.client = context.stack.client;
  });

  afterAll(async () => {
    await context.stack?.stop();
    await server?.stop();
  });

  async function session() {
    model = watchedModel();
    const id = `C1/${randomUUID()}`;
    const root = makeWorkspace(SHOP);
    const workspace_id = (
      await context.client.workspaces.register({ path: root })
    ).id;
    const say = (text, fields = {}, options?) =>
      context.client.sessions.send(
        id,
        { text, workspace_id, ...fields },
        options,
      );
    return { id, root, workspace_id, say, model };
  }

  return context;
}

/** Whatever follows a report by itself may come during the next test. */
const GRAPH_OR_CHAT = /^(planner|solver|critic|synthesizer|assistant|analyst)$/;
