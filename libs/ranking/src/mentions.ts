/**
 * The files that written paths stand for, each with a share from 0 to 1. A stack frame has the
 * folders of another machine, so a path goes to the files that share the longest ending with it.
 */
export function mentionedFiles(
  written: readonly string[][],
  paths: Iterable<string>,
): Map<string, number> {
  const shares = new Map<string, number>();
  if (written.length === 0) return shares;
  const byName = new Map(
    written.map((parts) => [parts.at(-1), [] as string[]]),
  );
  for (const path of paths)
    byName.get(path.slice(path.lastIndexOf('/') + 1))?.push(path);
  for (const parts of written) {
    const named = byName.get(parts.at(-1)) ?? [];
    const shared = named.map((path) => sharedEnding(parts, path.split('/')));
    const longest = shared.reduce((a, b) => Math.max(a, b), 0);
    const meant = named.filter((_, at) => shared[at] === longest);
    for (const path of meant)
      shares.set(path, Math.max(shares.get(path) ?? 0, 1 / meant.length));
  }
  // One path points at a file; a long trace passes through many.
  for (const [path, share] of shares)
    shares.set(path, share / Math.sqrt(shares.size));
  return shares;
}

function sharedEnding(a: readonly string[], b: readonly string[]): number {
  let count = 0;
  while (count < a.length && a.at(-1 - count) === b.at(-1 - count)) count++;
  return count;
}
