import {
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { basename, dirname, join, relative } from 'node:path';
import { entryPoints } from './entry-points.mjs';
import { digestOf, DIST, lastBuild, ROOT } from './freshness.mjs';

/** A process of an older build may still load one of its chunks. */
const KEEP_OLD_FILES_MS = 24 * 60 * 60 * 1000;

/**
 * Puts a build into dist/ while older ones are running from it. A chunk's name holds
 * its digest, so chunks are only added; programs are then replaced, each atomically.
 */
export function publish(outputs, shipped, sources) {
  const files = outputs.map(({ path, contents }) => [
    relative(DIST, path),
    contents,
  ]);
  const isProgram = ([name]) => basename(name, '.js') in entryPoints;
  for (const file of files.filter((file) => !isProgram(file))) replace(...file);
  for (const file of files.filter(isProgram)) replace(...file, 0o755);

  const names = files.map(([name]) => name);
  retireAllBut([...names, 'build.json', '.npmignore']);
  replace('.npmignore', onlyShipped(names, shipped));
  // The local stack restarts for a new id, so it changes only with what runs.
  const id = digestOf([
    ...files.filter(([name]) => name.endsWith('.js') && dirname(name) === '.'),
    ['dependencies', readFileSync(join(ROOT, 'package-lock.json'))],
  ]);
  replace('build.json', JSON.stringify({ id, sources, files: names }));
}

/** Lists the code that goes in, since dist/ may also hold that of any older build. */
function onlyShipped(names, shipped) {
  const kept = names.filter(
    (name) => `dist/${name.replace(/\.map$/, '')}` in shipped,
  );
  const rules = [
    '*.js',
    '*.map',
    '*.woff2',
    ...kept.map((name) => `!/${name}`),
  ];
  return `${rules.join('\n')}\n`;
}

function replace(name, contents, mode) {
  const draft = join(DIST, `${name}.${process.pid}.draft`);
  mkdirSync(dirname(draft), { recursive: true });
  writeFileSync(draft, contents, { mode });
  renameSync(draft, join(DIST, name));
}

/** The modification time of an old file is the moment it was superseded. */
function retireAllBut(current) {
  const superseded = lastBuild()?.files ?? [];
  const old = readdirSync(DIST, { recursive: true }).filter(
    (name) => !current.some((file) => [file, dirname(file)].includes(name)),
  );
  const now = new Date();
  for (const name of old) {
    const file = join(DIST, name);
    if (superseded.includes(name)) utimesSync(file, now, now);
    const age_ms = now - statSync(file, { throwIfNoEntry: false })?.mtime;
    if (age_ms > KEEP_OLD_FILES_MS) rmSync(file, { force: true });
  }
}
