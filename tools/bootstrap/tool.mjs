import { runBuilt } from './run-built.mjs';

const [name, ...args] = process.argv.slice(2);
await runBuilt(name, args);
