import type { Environment } from '../home/paths';
import type { Program } from '../processes/daemon';
import type { Shutdown } from '../processes/roster';
import type { Notify } from './obtain';

export interface ServerOptions {
  /** Must exist. The server keeps its data here and its log in `logs/`. */
  folder: string;
  password: string;
  env: Environment;
  notify: Notify;
}

export interface Server {
  url: string;
  program: Program;
}

/** On SIGTERM PostgreSQL would wait for its clients, and NATS would exit with 1. */
export const SERVER_SHUTDOWN: Shutdown = {
  stage: 2,
  signal: 'SIGINT',
  patience_ms: 60_000,
};
