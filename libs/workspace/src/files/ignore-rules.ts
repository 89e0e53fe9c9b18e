import { MAX_SOURCE_BYTES } from '@inquest/contracts';
import ignore, { type Ignore } from 'ignore';
import { existsSync, lstatSync, readFileSync } from 'node:fs';
import { dirname, join, relative, resolve, sep } from 'node:path';

/** The ignore files that bear on one folder, the nearest first. */
export type IgnoreRules = readonly {
  matcher: Ignore;
  /** The way from the ignore file's folder to this one: empty, or ending in a slash. */
  prefix: string;
}[];

export function isIgnored(
  rules: IgnoreRules,
  name: string,
  isFolder: boolean,
): boolean {
  for (const { matcher, prefix } of rules) {
    const { ignored, unignored } = matcher.test(
      prefix + name + (isFolder ? '/' : ''),
    );
    if (ignored || unignored) return ignored;
  }
  return false;
}

/** The rules of the subfolder `name`, which is at `folder`. Outer rules stop at a repository's boundary. */
export function descend(
  rules: IgnoreRules,
  name: string,
  folder: string,
): IgnoreRules {
  const gitFolder = gitFolderOf(folder);
  if (gitFolder && existsSync(join(gitFolder, 'HEAD')))
    return repositoryRules(folder, gitFolder);
  const inherited = rules.map(({ matcher, prefix }) => {
    const way = `${prefix}${name}/`;
    // A nearer file let this folder back in, so the matcher must stop ruling out all that it holds.
    if (matcher.ignores(way))
      matcher = newMatcher()
        .add(matcher)
        .add(`!/${way.replace(/[\\*?[\]]/g, '\\$&')}`);
    return { matcher, prefix: way };
  });
  return [...load(join(folder, '.gitignore')), ...inherited];
}

/** A workspace inside a repository obeys the rules above it, unless they rule out the workspace itself. */
export function rootRules(root: string): {
  rules: IgnoreRules;
  gitFolder?: string;
} {
  const alone = () => ({ rules: load(join(root, '.gitignore')) });
  let folder = root;
  let gitFolder: string | undefined;
  while (!(gitFolder = gitFolderOf(folder))) {
    if (dirname(folder) === folder) return alone();
    folder = dirname(folder);
  }
  let rules = repositoryRules(folder, gitFolder);
  for (const name of relative(folder, root).split(sep).filter(Boolean)) {
    if (isIgnored(rules, name, true)) return alone();
    folder = join(folder, name);
    rules = descend(rules, name, folder);
  }
  return { rules, gitFolder };
}

/** In a worktree or a submodule, `.git` is a file that names the folder. */
function gitFolderOf(folder: string): string | undefined {
  const entry = join(folder, '.git');
  if (!existsSync(entry)) return undefined;
  const [, named = '.git'] = /^gitdir: (.+)/.exec(textOf(entry)) ?? [];
  return resolve(folder, named);
}

/** Worktrees share one exclude file. */
function repositoryRules(folder: string, gitFolder: string): IgnoreRules {
  const common = resolve(
    gitFolder,
    textOf(join(gitFolder, 'commondir')).trim(),
  );
  return [
    ...load(join(folder, '.gitignore')),
    ...load(join(common, 'info/exclude')),
  ];
}

const newMatcher = () =>
  ignore({ ignorecase: false, allowRelativePaths: true });

function load(file: string): IgnoreRules {
  const text = textOf(file);
  return text ? [{ matcher: newMatcher().add(text), prefix: '' }] : [];
}

/** Like git, this passes over a file that is a symlink or cannot be read, and knows no UTF-16. */
function textOf(file: string): string {
  try {
    const stats = lstatSync(file, { throwIfNoEntry: false });
    if (!stats?.isFile() || stats.size > MAX_SOURCE_BYTES) return '';
    return new TextDecoder().decode(readFileSync(file));
  } catch {
    return '';
  }
}
