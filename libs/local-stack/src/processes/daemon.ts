import { spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, fstatSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { lastLines, openLog } from '../home/logs';
import type { Environment } from '../home/paths';
import type { Account } from '../servers/account';
import { endProcess, identify, POLL_MS, type ProcessId } from './identity';
import { enrol, type Shutdown } from './roster';

const START_PATIENCE_MS = 120_000;

export interface Program {
  name: string;
  command: string;
  args: string[];
  env: Environment;
  log: string;
  shutdown: Shutdown;
  account?: Account;
  /** Runs before every start, to clear what a crash left. */
  prepare?(): Promise<void> | void;
  /** Without it, the program is ready once it has called `process.send`. */
  isReady?(pid: number): boolean;
}

export interface Exit {
  code: number | null;
  signal: NodeJS.Signals | null;
}

/** A background program that can be started, stopped and started again. */
export class Daemon {
  /** The running process, if there is one. */
  id?: ProcessId;
  ready = false;
  /** What the latest process passed to `process.send`. */
  announcement: unknown;
  /** Settles when the latest process has ended. */
  exited: Promise<Exit> = Promise.resolve({ code: null, signal: null });
  private child?: ChildProcess;

  constructor(
    readonly program: Program,
    private readonly roster: string,
  ) {}

  get name(): string {
    return this.program.name;
  }

  get pid(): number | undefined {
    return this.id?.pid;
  }

  get shutdown(): Shutdown {
    return this.program.shutdown;
  }

  /** Returns when the program is ready. If it never is, the error quotes its log. */
  async start(cancel?: AbortSignal): Promise<void> {
    if (this.id) throw new Error(`${this.name} is already running.`);
    await this.program.prepare?.();
    cancel?.throwIfAborted();
    const log_offset = await this.launch();
    const deadline = performance.now() + START_PATIENCE_MS;
    while (this.pid && performance.now() < deadline) {
      this.ready = this.program.isReady?.(this.pid) ?? !!this.announcement;
      if (this.ready) return;
      await sleep(POLL_MS, undefined, { signal: cancel });
    }
    await this.kill();
    const { log } = this.program;
    throw new Error(
      `${this.name} did not start. Its log, ${log}, ends:\n${lastLines(log, log_offset)}`,
    );
  }

  stop(): Promise<Exit> {
    return this.end(this.shutdown.signal);
  }

  kill(): Promise<Exit> {
    return this.end('SIGKILL');
  }

  signal(signal: NodeJS.Signals): void {
    this.child?.kill(signal);
  }

  /** Lets this process exit while the program runs on. The roster still knows it. */
  disown(): void {
    this.child?.unref();
  }

  private async end(signal: NodeJS.Signals): Promise<Exit> {
    const { id, exited } = this;
    if (id) await endProcess(id, signal, this.shutdown.patience_ms);
    return exited;
  }

  /** Gives the place in the log where this process's output begins. */
  private async launch(): Promise<number> {
    const { command, args, env, account, shutdown } = this.program;
    const log = openLog(this.program.log);
    const log_offset = fstatSync(log).size;
    const child = spawn(command, args, {
      ...account,
      env,
      cwd: '/',
      detached: true,
      stdio: ['ignore', log, log, this.program.isReady ? 'ignore' : 'ipc'],
    });
    closeSync(log);
    this.child = child;
    this.announcement = undefined;
    child.once('message', (message) => (this.announcement = message));
    this.id = child.pid ? identify(child.pid) : undefined;
    const strike = this.id && enrol(this.roster, { ...this.id, shutdown });
    const spawned = once(child, 'spawn');
    if (child.pid) {
      this.exited = new Promise((resolve) => {
        child.once('exit', (code, signal) => {
          this.id = undefined;
          this.ready = false;
          strike?.();
          resolve({ code, signal });
        });
      });
    }
    await spawned;
    return log_offset;
  }
}
