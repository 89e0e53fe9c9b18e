import { execa } from 'execa';
import { createHash } from 'node:crypto';
import {
  lstatSync,
  mkdirSync,
  readFileSync,
  realpathSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import type { Suite } from './problems';

export interface FrozenTree {
  path: string;
  files: number;
  /** Of every name and content. Equal digests mean that two evaluations read the same. */
  digest: string;
}

/** The files that git would commit, without the problems and what they exclude. */
export async function filesToFreeze(
  workspace: string,
  suite_file: string,
  { exclude, problems }: Suite,
): Promise<string[]> {
  const root = realpathSync(workspace);
  const listed = await execa(
    'git',
    ['ls-files', '-z', '--cached', '--others', '--exclude-standard'],
    { cwd: root, reject: false },
  );
  if (listed.failed)
    throw new Error(
      `git cannot list the files of ${root}. Name a git checkout with --workspace. ${listed.stderr}`,
    );
  const all = [...new Set(listed.stdout.split('\0'))].filter((path) =>
    lstatSync(join(root, path), { throwIfNoEntry: false })?.isFile(),
  );
  const rubrics = realpathSync(suite_file);
  const kept = all.filter(
    (path) =>
      join(root, path) !== rubrics &&
      !exclude.some((name) => `${path}/`.startsWith(`${name}/`)),
  );
  for (const { id, gold_files } of problems) {
    const missing = gold_files.find((path) => !kept.includes(path));
    if (missing)
      throw new Error(
        `Problem ${id} names the gold file ${missing}, which is missing from ${root}, ignored or excluded. Correct it, or name another --workspace.`,
      );
  }
  return kept.sort();
}

export function freeze(
  workspace: string,
  files: string[],
  path: string,
): FrozenTree {
  const hash = createHash('sha256');
  for (const name of files) {
    const content = readFileSync(join(workspace, name));
    mkdirSync(dirname(join(path, name)), { recursive: true });
    writeFileSync(join(path, name), content, { mode: 0o444 });
    hash.update(`${name}\0${content.length}\0`).update(content);
  }
  return { path, files: files.length, digest: `sha256:${hash.digest('hex')}` };
}
