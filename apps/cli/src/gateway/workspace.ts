import type { InquestClient } from '@inquest/client';
import { canonicalGitUrl } from '@inquest/rules/evidence';
import { counted } from '@inquest/text';
import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { refusalCode } from '../exit';
import type { NamedWorkspace, WorkspacesFlags } from '../input/command';
import { absolutePath } from '../input/path';
import { notify } from '../terminal/screen';

/** The repository that the terminal is in, as another machine can fetch it. */
interface Clone {
  remote: string;
  git_url: string;
}

/**
 * Registers what the flags name, or else the current folder. A remote gateway cannot see that
 * folder, so it gets the folder's repository, if there is one on a host that it allows.
 */
export async function register(
  client: InquestClient,
  { workspace, git_url }: NamedWorkspace,
  isRemote: boolean,
): Promise<{ id: string; clone?: Clone }> {
  const byUrl = (url: string) => client.workspaces.open({ git_url: url });
  const byPath = () =>
    client.workspaces.open({ path: absolutePath(workspace ?? '.') });
  if (git_url !== undefined) return byUrl(canonicalGitUrl(git_url) ?? git_url);
  const clone = isRemote && workspace === undefined && (await currentClone());
  if (!clone) return byPath();
  try {
    return { ...(await byUrl(clone.git_url)), clone };
  } catch (error) {
    const code = refusalCode(error);
    if (code !== 'host_not_allowed' && code !== 'forbidden') throw error;
    return byPath().catch(() => Promise.reject(error as Error));
  }
}

/** The ids of the workspaces after the first. None if the flags name none, so that an earlier run's stay. */
export async function registerMore(
  client: InquestClient,
  { workspaces = [] }: WorkspacesFlags,
): Promise<string[] | undefined> {
  if (workspaces.length < 2) return undefined;
  const more = workspaces.slice(1).map((each) => register(client, each, false));
  return (await Promise.all(more)).map(({ id }) => id);
}

/** The newest commit behind HEAD that the remote has. Says what that leaves out. */
export async function pushedCommit({
  remote,
}: Clone): Promise<string | undefined> {
  const [head, ahead, changed] = await Promise.all([
    git('rev-parse', '--verify', 'HEAD'),
    git('rev-list', '--boundary', 'HEAD', '--not', `--remotes=${remote}`),
    git('status', '--porcelain'),
  ]);
  // The commits that the remote lacks, and then, after a dash, those that they rest on.
  const unpushed = ahead.filter((line) => !line.startsWith('-'));
  const base = ahead.find((line) => line.startsWith('-'))?.slice(1);
  const left = [
    unpushed.length > 0 && counted(unpushed.length, 'unpushed commit'),
    changed.length > 0 && `changes to ${counted(changed.length, 'file')}`,
  ].filter(Boolean);
  if (left.length > 0)
    notify(
      `The gateway reads what is on ${remote}, so this run leaves out ${left.join(' and ')}.`,
    );
  return unpushed.length > 0 ? base : head[0];
}

async function currentClone(): Promise<Clone | undefined> {
  const [remotes, [upstream]] = await Promise.all([
    git('remote'),
    git('rev-parse', '--abbrev-ref', '@{upstream}'),
  ]);
  const remote =
    remotes.find((name) => upstream?.startsWith(`${name}/`)) ??
    (remotes.includes('origin') ? 'origin' : remotes[0]);
  if (!remote) return undefined;
  const [written = ''] = await git('remote', 'get-url', '--', remote);
  const git_url = canonicalGitUrl(written);
  return git_url ? { remote, git_url } : undefined;
}

/** The lines that git prints, or none outside a repository and without git. */
const git = (...args: string[]): Promise<string[]> =>
  promisify(execFile)('git', args, { maxBuffer: Infinity }).then(
    ({ stdout }) => stdout.split('\n').filter(Boolean),
    () => [],
  );
