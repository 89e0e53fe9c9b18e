import { lacksModel, type InquestClient } from '@inquest/client';
import { Refused, type GivenSource, type StepBody } from '@inquest/contracts';

/** What differs between a server beside the caller's files and one on the gateway. */
export interface Host {
  connect(): Promise<InquestClient>;
  /** The id of the caller's current folder, where the server can know it. */
  currentWorkspace?(client: InquestClient): Promise<string>;
  /** Makes a path absolute. */
  locate?(path: string): string;
  /** Puts the files' text into a step, where the server can read them. */
  attachFiles?(step: StepBody): Promise<StepBody>;
  /** Sends files from the caller's disk. The same key and paths give the same uploads. */
  upload?(
    client: InquestClient,
    paths: string[],
    idempotency_key: string,
  ): Promise<GivenSource[]>;
  profileId?(): Promise<string | undefined>;
  /** For when neither the call nor the gateway names one. */
  default_model?: string;
  /** For a review, when the call names none. */
  assistant_model?: string;
}

const WORKSPACES_NAMED = 20;

/** From an id, a path or a git URL. Left out, it is the current folder, or the only one there is. */
export async function workspaceIdOf(
  host: Host,
  client: InquestClient,
  typed: string | undefined,
): Promise<string> {
  if (typed === undefined)
    return host.currentWorkspace?.(client) ?? onlyWorkspace(client);
  if (/^workspace-[\da-f-]{36}$/.test(typed)) return typed;
  const isUrl = /^(\w+:\/\/|[\w.-]+@[\w.-]+:)/.test(typed);
  const { id } = await client.workspaces.open(
    isUrl ? { git_url: typed } : { path: host.locate?.(typed) ?? typed },
  );
  return id;
}

export const workspaceIdsOf = async (
  host: Host,
  client: InquestClient,
  typed: string[] | undefined,
): Promise<string[] | undefined> =>
  typed && Promise.all(typed.map((each) => workspaceIdOf(host, client, each)));

async function onlyWorkspace(client: InquestClient): Promise<string> {
  const { items } = await client.workspaces.list({ limit: WORKSPACES_NAMED });
  if (items[0] && items.length === 1) return items[0].id;
  const known = items.map(({ path, git_url }) => `\n${path ?? git_url}`);
  const message = `workspace is required: a git URL, or a path on the server.${known.join('')}`;
  throw new Refused({ code: 'invalid_input', field: 'workspace', message });
}

/** A workspace's or an investigation's own model comes first, as in the CLI. */
export async function withAModel<Body extends { model?: string }, Result>(
  host: Host,
  body: Body,
  send: (body: Body) => Promise<Result>,
): Promise<Result> {
  const profiled = { ...body, profile_id: await host.profileId?.() };
  try {
    return await send(profiled);
  } catch (error) {
    if (!lacksModel(error, body) || !host.default_model) throw error;
    return send({ ...profiled, model: host.default_model });
  }
}
