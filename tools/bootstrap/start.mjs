import { runBuilt } from './run-built.mjs';

await runBuilt('inquest', process.argv.slice(2));
