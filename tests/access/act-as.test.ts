import { Bus } from '@inquest/bus';
import {
  sendMessage,
  SessionMessageBody,
  type Principal,
} from '@inquest/contracts';
import { Database, OversizedPayloads } from '@inquest/event-store';
import { Environment, OwnershipCheck } from '@inquest/service';
import { createLog } from '@inquest/telemetry';
import { afterAll, beforeAll, expect, it } from '@jest/globals';
import { Access } from '../../apps/gateway/src/access/access';
import { scriptedStack } from '../support/scripted-stack';
import { makeTenant, MODEL, type Tenant } from '../support/tenants';

const context = scriptedStack();
let database: Database;
let bus: Bus;
let access: Access;
let ours: Tenant;
let theirs: Tenant;

beforeAll(async () => {
  const { stack } = context;
  database = await Database.open(stack.database_url, 'adapter');
  bus = await Bus.open(
    stack.nats_url,
    'adapter',
    new OversizedPayloads(database),
    createLog('adapter', 'silent'),
  );
  access = new Access(new OwnershipCheck(database), new Environment({}));
  ours = await makeTenant(stack, 'walnut');
  theirs = await makeTenant(stack, 'quince');
});

afterAll(async () => {
  await bus?.close();
  await database?.close();
});

/** What an adapter does once it has checked its platform's signature. */
function relay(session_id: string, rights: Partial<Principal> = {}) {
  const { workspace_id } = ours;
  const principal: Principal = {
    actor: 'chat:ops',
    scope: 'write',
    workspace_ids: [workspace_id],
    daily_tokens: null,
    ...rights,
  };
  const body = SessionMessageBody.parse({
    workspace_id,
    text: `/deep-planning --model ${MODEL} Why does checkout fail?`,
  });
  const message = { session_id, body };
  return access.actAs(principal, message, () => bus.call(sendMessage, message));
}

it('starts a run under the name of a principal that has no key', async () => {
  const { run_id = '' } = await relay('channel-1');
  const { runs } = context.client;
  expect((await runs.events(run_id)).items[0].actor).toBe('chat:ops');
});

it('holds that principal to its scope, workspaces and allowance', async () => {
  await expect(relay('channel-2', { scope: 'read' })).rejects.toThrow(
    'write scope',
  );
  await expect(relay(theirs.session_id)).rejects.toThrow('There is no session');
  await expect(relay('channel-2', { workspace_ids: [] })).rejects.toThrow(
    'There is no workspace',
  );
  expect(await relay('channel-2', { daily_tokens: 0 })).toMatchObject({
    kind: 'refusal',
    text: expect.stringContaining('tokens for today'),
  });
});

it('is kept from a stream by the service that owns it, though the request named none', async () => {
  const principal: Principal = {
    actor: 'chat:ops',
    scope: 'write',
    workspace_ids: [],
    daily_tokens: null,
  };
  const message = {
    session_id: theirs.session_id,
    body: SessionMessageBody.parse({ text: '/deep-planning --status' }),
  };
  const outcome = await access
    .actAs(principal, {}, () => bus.call(sendMessage, message))
    .then(JSON.stringify, String);
  expect(outcome).toContain('that this key may use');
});
