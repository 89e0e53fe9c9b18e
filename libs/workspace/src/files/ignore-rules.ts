import { MAX_SOURCE_BYTES } from '@inquest/contracts';
import ignore, { type Ignore } from 'ignore';
import { existsSync, lstatSync, readFileSync } from 'node:fs';
import { dirname, join, relative, sep } from 'node:path';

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

/** The rules of the subfolder `name`, which is at `folder`. */
export function descend(
  rules: IgnoreRules,
  name: string,
  folder: string,
): IgnoreRules {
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
  inRepository: boolean;
} {
  const alone = () => ({
    rules: load(join(root, '.gitignore')),
    inRepository: false,
  });
  let folder = root;
  while (!existsSync(join(folder, '.git'))) {
    if (dirname(folder) === folder) return alone();
    folder = dirname(folder);
  }
  let rules: IgnoreRules = [
    ...load(join(folder, '.gitignore')),
    ...load(join(folder, '.git/info/exclude')),
  ];
  for (const name of relative(folder, root).split(sep).filter(Boolean)) {
    if (isIgnored(rules, name, true)) return alone();
    folder = join(folder, name);
    rules = descend(rules, name, folder);
  }
  return { rules, inRepository: true };
}

const newMatcher = () =>
  ignore({ ignorecase: false, allowRelativePaths: true });

/** Like git, this passes over an ignore file that is a symlink or cannot be read. */
function load(file: string): IgnoreRules {
  try {
    const stats = lstatSync(file, { throwIfNoEntry: false });
    if (!stats?.isFile() || stats.size > MAX_SOURCE_BYTES) return [];
    const text = new TextDecoder().decode(readFileSync(file));
    return [{ matcher: newMatcher().add(text), prefix: '' }];
  } catch {
    return [];
  }
}
