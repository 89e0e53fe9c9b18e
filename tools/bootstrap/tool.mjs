import { runBuilt } from './run-built.mjs';

// The product reads a map only when it reports an error. A tool can afford to read them all.
process.setSourceMapsEnabled(true);

const [name, ...args] = process.argv.slice(2);
await runBuilt(name, args);
