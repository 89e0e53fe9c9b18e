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

const DEVELOPMENT_PROGRAMS = Object.keys(entryPoints).filter((name) =>
  /^(tools|libs\/testing)\//.test(entryPoints[name]),
);

/**
 * Puts a build into dist/ while older ones are running from it. A chunk's name holds
 * its digest, so chunks are only added; programs are then replaced, each atomically.
 */
export function publish(outputs, sources) {
  const files = outputs.map(({ path, contents }) => [
    relative(DIST, path),
    contents,
  ]);
  const isProgram = ([name]) => basename(name, '.js') in entryPoints;
  for (const file of files.filter((file) => !isProgram(file))) replace(...file);
  for (const file of files.filter(isProgram)) replace(...file, 0o755);

  const names = files.map(([name]) => name);
  const old = retireAllBut([...names, 'build.json', '.npmignore']);
  const left_out = [
    ...old,
    ...DEVELOPMENT_PROGRAMS.map((name) => `${name}.js`),
  ];
  replace('.npmignore', left_out.map((name) => `/${name}\n`).join(''));
  // The local stack restarts for a new id, so it changes only with what runs.
  const id = digestOf([
    ...files.filter(([name]) => name.endsWith('.js') && dirname(name) === '.'),
    ['dependencies', readFileSync(join(ROOT, 'package-lock.json'))],
  ]);
  replace('build.json', JSON.stringify({ id, sources, files: names }));
}

function replace(name, contents, mode) {
  const draft = join(DIST, `${name}.${process.pid}.draft`);
  mkdirSync(dirname(draft), { recursive: true });
  writeFileSync(draft, contents, { mode });
  renameSync(draft, join(DIST, name));
}

/** Gives the old files. The modification time of each is the moment it was superseded. */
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
  return old;
}
