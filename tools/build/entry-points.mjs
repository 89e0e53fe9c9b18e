import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from './freshness.mjs';

/** Every program in dist/, by its name there. They find each other as siblings. */
const programs = {
  inquest: 'apps/cli/src/main.ts',
  client: 'libs/client/src/index.ts',
  host: 'apps/host/src/main.ts',
  hosting: 'apps/host/src/hosting.ts',
  gateway: 'apps/gateway/src/main.ts',
  session: 'apps/session/src/main.ts',
  planner: 'apps/planner/src/main.ts',
  executor: 'apps/executor/src/main.ts',
  ledger: 'apps/ledger/src/main.ts',
  delivery: 'apps/delivery/src/main.ts',
  supervisor: 'libs/local-stack/src/supervisor/main.ts',
  'workspace-worker': 'libs/workspace/src/worker.ts',
  'tables-worker': 'libs/tables/src/worker.ts',
  'scripted-model': 'tools/scripted-model/main.ts',
  eval: 'tools/eval/main.ts',
  'eval-retrieval': 'tools/eval-retrieval/main.ts',
  'eval-incidents': 'tools/eval-incidents/main.ts',
  masking: 'tools/masking/main.ts',
  docs: 'tools/docs/main.ts',
  simulate: 'tools/simulate/main.ts',
  chaos: 'tools/chaos/main.ts',
  bench: 'tools/bench/main.ts',
  'bench-peer': 'tools/bench/peer.ts',
  sweeper: 'libs/testing/src/scratch/sweeper.ts',
};

export const entryPoints = Object.fromEntries(
  Object.entries(programs).filter(([, source]) =>
    existsSync(join(ROOT, source)),
  ),
);

/** The rest are for development, and stay out of the package. */
export const SHIPPED_PROGRAMS = Object.keys(entryPoints).filter(
  (name) => !/^(tools|libs\/testing)\//.test(entryPoints[name]),
);
