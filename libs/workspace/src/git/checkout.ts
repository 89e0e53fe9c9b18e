import { MIB, Refused, type Checkout } from '@inquest/contracts';
import { canonicalGitUrl, linesIn } from '@inquest/rules/evidence';
import { mkdir, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { commitOf, GitFailure, type Git } from './git';

const BLOCK_BYTES = 4096;
const STATUS_TIME_LIMIT_MS = 3000;
/** Outranks the repository's own attributes, so that every executor writes the bytes that were committed. */
const AS_COMMITTED = '* -filter -text -ident -working-tree-encoding\n';

/** Nothing for a folder with no commit, or one that git will not read. */
export async function describeCheckout(
  git: Git,
): Promise<Checkout | undefined> {
  const head = await commitOf(git, 'HEAD');
  if (!head) return undefined;
  const [is_dirty, subfolder, remote] = await Promise.all([
    isDirty(git),
    git.run('rev-parse', '--show-prefix'),
    remoteOf(git),
  ]);
  return { head, is_dirty, subfolder: subfolder.slice(0, -1), remote };
}

/** A tree that cannot be compared in time is not vouched for. */
async function isDirty(git: Git): Promise<boolean> {
  try {
    const changes = await git
      .until(AbortSignal.timeout(STATUS_TIME_LIMIT_MS))
      .run(
        'status',
        '--porcelain',
        '-unormal',
        '--ignore-submodules=dirty',
        '--',
        '.',
      );
    return changes !== '';
  } catch (error) {
    if (error instanceof GitFailure) return true;
    throw error;
  }
}

/** The branch's own remote, or else `origin`, or else the first. */
async function remoteOf(git: Git): Promise<Checkout['remote']> {
  const [listed, upstream] = await Promise.all([
    git.run('remote'),
    git.ask('rev-parse', '--abbrev-ref', '@{upstream}'),
  ]);
  const names = linesIn(listed);
  const name =
    names.find((each) => upstream?.startsWith(`${each}/`)) ??
    (names.includes('origin') ? 'origin' : names[0]);
  if (!name) return undefined;
  const written = await git.ask('remote', 'get-url', '--', name);
  const git_url = canonicalGitUrl(written ?? '');
  return git_url ? { name, git_url } : undefined;
}

export interface CheckOutRequest {
  /** An empty folder, and git in it. */
  root: string;
  git: Git;
  /** A commit, or a folder in one. */
  tree: string;
  /** Gives the new repository the objects of that tree. */
  supply: () => Promise<unknown>;
  name: string;
  max_bytes: number;
}

/** Writes the files of a commit. */
export async function checkOut(request: CheckOutRequest) {
  const { root, git, tree, supply, name, max_bytes } = request;
  await git.run('init', '--template=');
  await mkdir(join(root, '.git/info'));
  await writeFile(join(root, '.git/info/attributes'), AS_COMMITTED);
  await supply();
  const files = await git.run('ls-tree', '-r', '--long', tree);
  let bytes = 0;
  for (const [, size] of files.matchAll(/^\d+ blob \w+ +(\d+)/gm))
    bytes += Math.ceil(Number(size) / BLOCK_BYTES) * BLOCK_BYTES;
  if (bytes > max_bytes)
    throw new Refused({
      code: 'too_large',
      message: `The files of ${name} take ${Math.ceil(bytes / MIB)} MiB, more than the executor's cache holds. Raise INQUEST_CACHE_MIB.`,
    });
  await git.run('read-tree', '--reset', '-u', tree);
  await rm(join(root, '.git/objects'), { recursive: true });
  return { root, bytes };
}
