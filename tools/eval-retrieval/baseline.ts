import { readdir, readFile } from 'node:fs/promises';
import { extname, join, relative, sep } from 'node:path';

// The baseline shares no code with the product, so that tuning one cannot move the other.
const K1 = 1.2;
const B = 0.75;

const tokens = (text: string) =>
  (text.match(/[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+/g) ?? [])
    .filter((token) => token.length > 1)
    .map((token) => token.toLowerCase());

/** Whole-file BM25, identifiers split, over a tree's text files, or those that have the extension. */
export async function wholeFileBm25(
  tree: string,
  extension?: string,
): Promise<(query: string) => string[]> {
  const files: { path: string; length: number; counts: Map<string, number> }[] =
    [];
  for (const entry of await readdir(tree, {
    recursive: true,
    withFileTypes: true,
  })) {
    if (!entry.isFile()) continue;
    if (extension && extname(entry.name) !== extension) continue;
    const file = join(entry.parentPath, entry.name);
    const bytes = await readFile(file);
    if (bytes.includes(0)) continue;
    const all = tokens(bytes.toString());
    const counts = new Map<string, number>();
    for (const token of all) counts.set(token, (counts.get(token) ?? 0) + 1);
    const path = relative(tree, file).replaceAll(sep, '/');
    files.push({ path, length: all.length, counts });
  }
  const mean = files.reduce((sum, file) => sum + file.length, 0) / files.length;
  return (query) => {
    const scored = files.map((file) => ({ ...file, score: 0 }));
    for (const token of new Set(tokens(query))) {
      const holders = scored.filter((file) => file.counts.has(token));
      const idf = Math.log(
        1 + (files.length - holders.length + 0.5) / (holders.length + 0.5),
      );
      for (const file of holders) {
        const count = file.counts.get(token) ?? 0;
        const norm = K1 * (1 - B + (B * file.length) / mean);
        file.score += (idf * count * (K1 + 1)) / (count + norm);
      }
    }
    return scored.sort((a, b) => b.score - a.score).map((file) => file.path);
  };
}
