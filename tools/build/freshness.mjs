// No dependencies: the bootstrap asks this before anything is installed.
import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));
export const DIST = join(ROOT, 'dist');

const SOURCE_FOLDERS = ['apps', 'libs', 'tools'];
const SETTINGS = [
  'package.json',
  'package-lock.json',
  'tsconfig.base.json',
  '.swcrc',
];

/** A digest of `[name, content]` pairs, in any order. */
export function digestOf(files) {
  const hash = createHash('sha256');
  for (const [name, content] of files.toSorted(([a], [b]) =>
    a < b ? -1 : 1,
  )) {
    hash.update(`${name}\0`).update(content).update('\0');
  }
  return hash.digest('hex').slice(0, 16);
}

/** By content, since a checkout or a copy changes modification times. */
export function sourcesDigest() {
  const sources = SOURCE_FOLDERS.flatMap((folder) =>
    readdirSync(join(ROOT, folder), { recursive: true }).map((name) =>
      join(folder, name),
    ),
  );
  const isFile = (name) =>
    statSync(join(ROOT, name), { throwIfNoEntry: false })?.isFile();
  return digestOf(
    [...SETTINGS, ...sources]
      .filter((name) => !/\.(test\.ts|tsbuildinfo)$/.test(name) && isFile(name))
      .map((name) => [name, readFileSync(join(ROOT, name))]),
  );
}

/** `{ id, sources, files }` of the last finished build. */
export function lastBuild() {
  const manifest = join(DIST, 'build.json');
  return existsSync(manifest)
    ? JSON.parse(readFileSync(manifest, 'utf8'))
    : undefined;
}

export function isFresh() {
  const build = lastBuild();
  return (
    build?.sources === sourcesDigest() &&
    build.files.every((name) => existsSync(join(DIST, name)))
  );
}
