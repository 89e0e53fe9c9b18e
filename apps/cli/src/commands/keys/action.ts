import type { AccessScope, KeyView, Page } from '@inquest/contracts';
import { thousands } from '@inquest/text';
import { wrongUsage } from '../../exit';
import { connect, workspaceId } from '../../gateway/connect';
import type { CommonFlags } from '../../input/command';
import { align } from '../../terminal/columns';
import { ago, PROGRAM } from '../../terminal/phrases';
import { notify, present, type Canvas } from '../../terminal/screen';

export type KeysAction = 'list' | 'create' | 'revoke';

export interface KeysFlags extends CommonFlags {
  scope?: AccessScope;
  workspace?: string[];
  daily_tokens?: number;
}

const WORKSPACE_ID = /^workspace-[\da-f-]{36}$/;

export async function keysCommand(
  action: KeysAction,
  name: string | undefined,
  flags: KeysFlags,
) {
  const { json, ...rights } = flags;
  if (action !== 'create' && Object.keys(rights).length > 0)
    throw wrongUsage(`Those flags are for \`${PROGRAM} keys create NAME\`.`);
  if (action === 'list') return list(flags);
  if (!name) throw wrongUsage(`Name the key: ${PROGRAM} keys ${action} NAME`);
  if (action === 'create') return create(name, flags);
  const key = await (await connect()).keys.revoke(name);
  present(key, ({ id }) => [`Revoked ${id}.`], { json });
}

async function list(flags: KeysFlags) {
  const page = await (await connect()).keys.list();
  present(page, keysView, flags);
  if (page.items.length === 0)
    notify(`There is only the first key. Add one: ${PROGRAM} keys create NAME`);
}

async function create(id: string, flags: KeysFlags) {
  const { scope, daily_tokens, workspace } = flags;
  const client = await connect();
  const resolve = async (typed: string) =>
    WORKSPACE_ID.test(typed) ? typed : workspaceId(client, typed);
  const key = await client.keys.create({
    id,
    scope,
    daily_tokens,
    workspace_ids: workspace && (await Promise.all(workspace.map(resolve))),
  });
  present(key, ({ api_key }) => [api_key], flags);
  notify(`Created ${key.id} (${key.scope}). Save it: it is not shown again.`);
}

function keysView({ items }: Page<KeyView>, { paint }: Canvas): string[] {
  if (items.length === 0) return [];
  const titles = ['NAME', 'SCOPE', 'TOKENS TODAY', 'CREATED', 'WORKSPACES'];
  const rows = items.map((key) => [
    key.id,
    key.revoked_at ? paint.red('revoked') : key.scope,
    thousands(key.tokens_today) +
      (key.daily_tokens === null ? '' : ` of ${thousands(key.daily_tokens)}`),
    paint.dim(ago(key.created_at, Date.now())),
    key.workspace_ids?.join(', ') ?? 'all',
  ]);
  return align([titles.map(paint.dim), ...rows]).map((row) => row.join(''));
}
