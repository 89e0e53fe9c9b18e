import { InquestClient } from '@inquest/client';
import type { CreateKeyInput } from '@inquest/contracts';
import { makeWorkspace, type TestStack } from '@inquest/testing';

export const MODEL = 'compatible:leaf';

export async function send(
  { url }: { url: string },
  key: string | undefined,
  method: string,
  path: string,
  body?: object,
) {
  const response = await fetch(url + path, {
    method,
    headers: key ? { authorization: `Bearer ${key}` } : {},
    body: method === 'GET' ? undefined : JSON.stringify(body ?? {}),
  });
  const { status, headers } = response;
  return { status, headers, text: await response.text() };
}

export async function makeKey(stack: TestStack, body: CreateKeyInput) {
  const { api_key } = await stack.client.keys.create(body);
  return { api_key, client: new InquestClient({ url: stack.url, api_key }) };
}

/** A workspace with a key of its own, and one of everything in it, each marked with its name. */
export async function makeTenant(stack: TestStack, name: string) {
  const path = makeWorkspace({
    'checkout.py': `def checkout(cart):\n    return charge(cart, "${name}")\n`,
  });
  const { id: workspace_id } = await stack.client.workspaces.register({ path });
  const key = await makeKey(stack, { id: name, workspace_ids: [workspace_id] });
  const session_id = `chat-${workspace_id.slice(-12)}`;
  const { id: run_id } = await key.client.runs.start({
    workspace_id,
    session_id,
    problem: `Why does checkout fail for ${name}?`,
    model: MODEL,
  });
  const { report } = await key.client.runs.wait(run_id);
  const step = await key.client.investigations.step({
    step: `Checkout fails for ${name}`,
    findings: 'It times out.',
    model: MODEL,
  });
  const ids = {
    workspace_id,
    session_id,
    run_id,
    investigation_id: step.session_id,
    report_id: `${report?.id}`,
  };
  return { ...key, ...ids, ids, name, path };
}
export type Tenant = Awaited<ReturnType<typeof makeTenant>>;
