import { Refused, type AttachedFile } from '@inquest/contracts';
import {
  excerpt,
  fileRange,
  fileText,
  fileTooLarge,
  missingRelevantFile,
  overFileLimits,
} from '@inquest/rules/investigation';
import { maskSecrets } from '@inquest/secrets';
import { posix } from 'node:path';
import { isDenied, type Denial, type Tree } from './tree';

export interface StepPaths {
  checked: string[];
  relevant: string[];
}

const REASONS: Record<Exclude<Denial, 'too_large'>, string> = {
  missing: 'it is not in the workspace',
  symlink: 'symlinks are not followed',
  git: 'it is inside .git',
  ignored: 'git ignores it',
  secret: 'it may hold credentials',
  binary: 'it is binary',
  not_checked_out: 'it is a Git LFS pointer',
  folder: 'it is a folder',
  unreadable: 'permission denied',
};

/** The files that a step names by path, under the same rules as an agent's reads. */
export function attachFiles(
  tree: Tree,
  { checked, relevant }: StepPaths,
): AttachedFile[] {
  const missing = relevant.find(
    (typed) => tree.stat(within(tree, typed)) === 'missing',
  );
  if (missing) throw new Refused(missingRelevantFile(missing));
  const files = checked.map((typed) => attach(tree, typed));
  const refusal = overFileLimits(files);
  if (refusal) throw new Refused(refusal);
  return files;
}

const within = ({ root }: Tree, typed: string) =>
  posix.relative(root, posix.resolve(root, fileRange(typed).path)) || '.';

function attach(tree: Tree, path: string): AttachedFile {
  const bytes = tree.bytes(within(tree, path));
  if (bytes === 'too_large') throw new Refused(fileTooLarge(path));
  if (isDenied(bytes)) return { path, unreadable: REASONS[bytes] };
  const whole = fileText(fileRange(path).path, bytes);
  if ('unreadable' in whole) return { path, ...whole };
  // Masked whole, because a range could begin inside a secret.
  const { text, count } = maskSecrets(whole.content);
  const lines = excerpt(text, fileRange(path));
  return 'content' in lines
    ? { path, ...lines, masked: count }
    : { path, ...lines };
}
