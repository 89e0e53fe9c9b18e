import { Refused } from '@inquest/contracts';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';

const TIME_LIMIT_MS = 240_000;

/** The operator's own setup of git and of the network. Model keys stay behind. */
const PASSED_ON =
  /^(?:PATH|HOME|TMPDIR|XDG_CONFIG_HOME|GIT_CONFIG_(?:GLOBAL|SYSTEM|NOSYSTEM)|GIT_SSL_\w+|SSL_CERT_\w+|(?:HTTPS?|ALL|NO)_PROXY)$/i;

export type GitConfig = [key: string, value: string][];

/** Whatever a repository asks for, none of its programs is run. */
const INERT: GitConfig = [
  ['core.hooksPath', '/dev/null'],
  ['core.fsmonitor', 'false'],
  ['core.quotePath', 'false'],
  ['log.showSignature', 'false'],
  ['submodule.recurse', 'false'],
  ['fetch.recurseSubmodules', 'false'],
  ['maintenance.auto', 'false'],
  ['gc.auto', '0'],
];

export interface GitOptions {
  folder: string;
  env: Record<string, string | undefined>;
  config?: GitConfig;
  /** Without this, git reaches no other repository. */
  protocol?: string;
}

/** git ran and said no. The message is its reason. */
export class GitFailure extends Error {}

/** git in one folder. Settings travel in the environment, so no credential is on a command line or a disk. */
export class Git {
  constructor(private readonly options: GitOptions) {}

  with(config: GitConfig): Git {
    const { options } = this;
    return new Git({
      ...options,
      config: [...(options.config ?? []), ...config],
    });
  }

  run(...args: string[]): Promise<string> {
    return text(this.stream(...args));
  }

  /** For a question that git answers by failing. */
  ask(...args: string[]): Promise<string | undefined> {
    return this.run(...args).catch((error: unknown) => {
      if (!(error instanceof GitFailure)) throw error;
      return undefined;
    });
  }

  async *stream(...args: string[]): AsyncGenerator<Buffer> {
    const child = spawn('git', args, {
      cwd: this.options.folder,
      env: this.environment(),
      stdio: ['ignore', 'pipe', 'pipe'],
      timeout: TIME_LIMIT_MS,
    });
    await once(child, 'spawn').catch(({ message }: Error) => {
      throw new Refused({
        code: 'workspace_missing',
        message: `The executor cannot run git (${message}). Install it there.`,
      });
    });
    const ended = Promise.all([text(child.stderr), once(child, 'close')]);
    try {
      yield* child.stdout;
      const [stderr] = await ended;
      if (child.signalCode)
        throw new GitFailure(`no end after ${TIME_LIMIT_MS / 1000} seconds`);
      if (child.exitCode !== 0) throw new GitFailure(reasonIn(stderr));
    } finally {
      child.kill();
    }
  }

  private environment(): NodeJS.ProcessEnv {
    const { env, config = [], protocol = '' } = this.options;
    const settings = [...INERT, ...config];
    return Object.fromEntries([
      ...Object.entries(env).filter(([name]) => PASSED_ON.test(name)),
      ['GIT_ALLOW_PROTOCOL', protocol],
      ['GIT_TERMINAL_PROMPT', '0'],
      ['GIT_OPTIONAL_LOCKS', '0'],
      ['GIT_CONFIG_COUNT', `${settings.length}`],
      ...settings.flatMap(([key, value], at) => [
        [`GIT_CONFIG_KEY_${at}`, key],
        [`GIT_CONFIG_VALUE_${at}`, value],
      ]),
    ]) as NodeJS.ProcessEnv;
  }
}

const reasonIn = (stderr: string) =>
  (/^(?:fatal|error): (.*)/m.exec(stderr)?.[1] ?? stderr.trim()).slice(0, 300);

/** The commit that a ref names in this repository, if it names one. */
export const commitOf = async (git: Git, ref: string) =>
  (
    await git.ask(
      'rev-parse',
      '--verify',
      '--end-of-options',
      `${ref}^{commit}`,
    )
  )?.trim();

export const unknownRef = (field: string, ref: string, place: string) =>
  new Refused({
    code: 'unknown_ref',
    field,
    message: `${place} has no branch, tag or commit "${ref}". Check the spelling, and that it has been pushed or fetched.`,
  });
