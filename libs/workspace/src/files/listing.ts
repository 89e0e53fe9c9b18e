import type { Found } from '../sources/source';
import { fit } from '../tools/fit';
import { isDenied, type Tree } from './tree';

const MAX_ENTRIES = 200;

/** The readable files among these paths, or only the top of them if they are many. */
export function listing(
  tree: Tree,
  folder: string,
  paths: string[],
): Found<string> {
  const all = fit(
    entries(tree, paths, (path) => path),
    MAX_ENTRIES,
  );
  if (!all.cut) return { items: all.lines, caveats: [] };
  const from = folder === '.' ? 0 : folder.length + 1;
  const child = (path: string) =>
    path.slice(0, path.indexOf('/', from) + 1) || path;
  const top = fit(entries(tree, paths, child), MAX_ENTRIES);
  return {
    items: top.lines,
    caveats: [
      top.cut
        ? `Stopped early, after ${top.lines.length} entries. Narrow it with path or glob.`
        : 'Cut: there are too many files to list, so folders are not opened. List one of them, or narrow it with glob.',
    ],
  };
}

/** The entries that stand for at least one readable file. Lazy, because that takes a read. */
function* entries(
  tree: Tree,
  sortedPaths: string[],
  entryOf: (path: string) => string,
): Generator<string> {
  let last: string | undefined;
  for (const path of sortedPaths) {
    const entry = entryOf(path);
    if (entry !== last && !isDenied(tree.bytes(path))) yield (last = entry);
  }
}
