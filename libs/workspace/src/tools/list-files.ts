import type { ToolResult, TOOLS } from '@inquest/contracts';
import type { z } from 'zod';
import type { Evidence } from '../files/evidence';
import { isDenied, type Tree } from '../files/tree';
import { listSources } from '../included/match-sources';
import { fit } from './fit';
import { granted, isAmongSources, locate } from './locate';
import { walk } from './ripgrep';
import { skippedRemarks } from './skipped';

const MAX_ENTRIES = 200;
const NO_FILES = 'No files found.';

export async function listFiles(
  evidence: Evidence,
  input: z.infer<typeof TOOLS.deep_list_files.input>,
): Promise<ToolResult> {
  const { tree, sources } = evidence;
  const path = locate(evidence, input.path);
  const scope = { path, glob: input.glob };
  const given = await listSources(sources, scope);
  if (isAmongSources(evidence, path))
    return { text: given.join('\n') || NO_FILES };
  if (granted(path, tree.stat(path)).isFile()) {
    granted(path, tree.bytes(path));
    return { text: `${path} is a file. Read it with deep_read_file.` };
  }
  const { picked, passedOver } = await walk(tree, scope, ['--files']);
  const found = [...given, ...listing(tree, path, picked)];
  const lines = [
    ...(found.length > 0 ? found : [NO_FILES]),
    ...skippedRemarks(tree, passedOver),
  ];
  return { text: lines.join('\n') };
}

function listing(tree: Tree, folder: string, paths: string[]): string[] {
  const all = fit(
    entries(tree, paths, (path) => path),
    MAX_ENTRIES,
  );
  if (!all.cut) return all.lines;
  const from = folder === '.' ? 0 : folder.length + 1;
  const child = (path: string) =>
    path.slice(0, path.indexOf('/', from) + 1) || path;
  const top = fit(entries(tree, paths, child), MAX_ENTRIES);
  return [
    ...top.lines,
    top.cut
      ? `Stopped early, after ${top.lines.length} entries. Narrow it with path or glob.`
      : 'Cut: there are too many files to list, so folders are not opened. List one of them, or narrow it with glob.',
  ];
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
