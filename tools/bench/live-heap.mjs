// Preloaded into a service. On SIGUSR2 it collects all garbage, and prints what is left.
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';

setFlagsFromString('--expose-gc');
const collectGarbage = runInNewContext('gc');

process.on('SIGUSR2', () => {
  collectGarbage();
  console.log(`live heap: ${process.memoryUsage().heapUsed}`);
});
