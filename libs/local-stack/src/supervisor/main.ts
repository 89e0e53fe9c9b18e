import { showSourceLinesOnCrash } from '@inquest/stack-traces';
import type { Report } from '../commands/launch';
import { homeOf } from '../home/paths';
import { tryLock } from '../processes/lock';
import { log } from './log';
import { supervise } from './supervise';

function report(message: Report): void {
  // The command that asked may be gone by now, which is no reason to stop.
  process.send?.(message, () => {});
}

showSourceLinesOnCrash();

const stop = new AbortController();
for (const signal of ['SIGTERM', 'SIGINT']) {
  process.on(signal, () => stop.abort(signal));
}

const home = homeOf(process.env);
let unlock: (() => void) | undefined;
try {
  unlock = tryLock(home.lock);
  if (!unlock) report({ type: 'yielded' });
  else {
    await supervise({
      home,
      env: process.env,
      split: process.argv.includes('--split'),
      stop,
      notify: (message) => report({ type: 'notice', message }),
      onReady: () => report({ type: 'ready' }),
    });
  }
} catch (error) {
  const { message } = error as Error;
  log(message);
  report({ type: 'failed', message });
  process.exitCode = 1;
} finally {
  unlock?.();
}
