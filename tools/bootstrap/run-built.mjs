import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { DIST } from '../build/freshness.mjs';
import { prepare } from './prepare.mjs';

/** Runs a program of dist/ in this very process, so that signals and the exit code are its own. */
export async function runBuilt(name, args) {
  await prepare();
  const program = join(DIST, `${name}.js`);
  if (!existsSync(program)) {
    console.error(
      `No program is named ${name}. See tools/build/entry-points.mjs.`,
    );
    process.exit(2);
  }
  // npm runs a script in the package's root, wherever the user typed it.
  process.chdir(process.env.INIT_CWD ?? '.');
  process.env.PWD = process.cwd();
  process.argv = [process.execPath, program, ...args];
  await import(pathToFileURL(program).href);
}
