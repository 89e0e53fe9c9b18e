import type { ToolResult, TOOLS } from '@inquest/contracts';
import type { z } from 'zod';
import { isDenied, type Tree } from '../files/tree';
import { fit } from './fit';
import { granted, locate } from './locate';
import { walk } from './ripgrep';
import { skippedRemarks } from './skipped';

const MAX_ENTRIES = 200;

export async function listFiles(
  tree: Tree,
  input: z.infer<typeof TOOLS.deep_list_files.input>,
): Promise<ToolResult> {
  const path = locate(tree, input.path);
  if (granted(path, tree.stat(path)).isFile()) {
    granted(path, tree.bytes(path));
    return { text: `${path} is a file. Read it with deep_read_file.` };
  }
  const { picked, passedOver } = await walk(tree, { path, glob: input.glob }, [
    '--files',
  ]);
  const lines = [
    ...listing(tree, path, picked),
    ...skippedRemarks(tree, passedOver),
  ];
  return { text: lines.join('\n') };
}

function listing(tree: Tree, folder: string, paths: string[]): string[] {
  const all = fit(
    entries(tree, paths, (path) => path),
    MAX_ENTRIES,
  );
  if (!all.cut) return all.lines.length > 0 ? all.lines : ['No files found.'];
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
