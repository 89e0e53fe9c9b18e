// No dependencies in this folder: it is what installs them.
import { spawnSync } from 'node:child_process';
import { isFresh, ROOT } from '../build/freshness.mjs';
import { installCommand } from './install.mjs';
import { exclusively } from './lock.mjs';

const OLDEST_NODE = '20.19';

/** Installs and builds, each only if needed. All output goes to stderr: stdout is the command's. */
export async function prepare() {
  checkNode();
  if (!installCommand() && isFresh()) return;
  const ready = await exclusively(() => {
    const install = installCommand();
    if (install && !step('Installing dependencies', 'npm', install))
      return false;
    return (
      isFresh() || step('Building', process.execPath, ['tools/build/build.mjs'])
    );
  });
  if (!ready) process.exit(1);
}

function step(title, command, args) {
  console.error(`${title}…`);
  const { status, error } = spawnSync(command, args, {
    cwd: ROOT,
    stdio: ['ignore', process.stderr, process.stderr],
  });
  if (status !== 0)
    console.error(
      `${title} failed. ${error?.message ?? 'The reason is above.'}`,
    );
  return status === 0;
}

function checkNode() {
  const { node } = process.versions;
  if (node.localeCompare(OLDEST_NODE, 'en', { numeric: true }) >= 0) return;
  console.error(`This is Node ${node}. Install Node ${OLDEST_NODE} or later.`);
  process.exit(1);
}
