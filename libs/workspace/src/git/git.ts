import { MAX_SOURCE_BYTES, Refused } from '@inquest/contracts';
import { linesIn } from '@inquest/rules/evidence';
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
  // To a diff, a file that is too large to read is binary.
  ['core.bigFileThreshold', `${MAX_SOURCE_BYTES}`],
  ['diff.suppressBlankEmpty', 'false'],
  ['log.follow', 'false'],
  ['log.showRoot', 'true'],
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
  /** Ends whatever git is doing. */
  signal?: AbortSignal;
}

/** git ran and said no. The message is its reason. */
export class GitFailure extends Error {}

/** git was ended before it was done. */
export class GitStopped extends GitFailure {
  constructor() {
    super('it took too long');
  }
}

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

  /** This git, ended by these signals too. */
  until(...signals: (AbortSignal | undefined)[]): Git {
    const all = [this.options.signal, ...signals].filter((it) => !!it);
    return new Git({ ...this.options, signal: AbortSignal.any(all) });
  }

  /** Comparing a working tree would pipe its files through the repository's filters. */
  async withoutFilters(): Promise<Git> {
    const keys = await this.ask(
      'config',
      '--name-only',
      '--get-regexp',
      '^filter\\.',
    );
    return this.with(linesIn(keys ?? '').map((key) => [key, '']));
  }

  run(...args: string[]): Promise<string> {
    return text(this.stream(...args));
  }

  /** For a question that git answers by failing. */
  ask(...args: string[]): Promise<string | undefined> {
    return this.run(...args).catch((error: unknown) => {
      if (!(error instanceof GitFailure) || error instanceof GitStopped)
        throw error;
      return undefined;
    });
  }

  /** Only a line feed ends a line, as in git. */
  async *lines(...args: string[]): AsyncGenerator<string[]> {
    const decoder = new TextDecoder();
    let rest = '';
    for await (const bytes of this.stream(...args)) {
      const lines = (rest + decoder.decode(bytes, { stream: true })).split(
        /\r?\n/,
      );
      rest = lines.pop() ?? '';
      yield lines;
    }
    if (rest) yield [rest];
  }

  async *stream(...args: string[]): AsyncGenerator<Buffer> {
    const { signal } = this.options;
    // Once started, a quick git could finish before it is killed.
    if (signal?.aborted) throw new GitStopped();
    const child = spawn('git', args, {
      cwd: this.options.folder,
      env: this.environment(),
      stdio: ['ignore', 'pipe', 'pipe'],
    });
    await once(child, 'spawn').catch(({ message }: Error) => {
      throw new Refused({
        code: 'workspace_missing',
        message: `The executor cannot run git (${message}). Install it there.`,
      });
    });
    const ended = Promise.all([text(child.stderr), once(child, 'close')]);
    const stop = () => child.kill();
    // spawn's own `timeout` outlives a program that cannot start.
    const timer = setTimeout(stop, TIME_LIMIT_MS);
    if (signal?.aborted) stop();
    signal?.addEventListener('abort', stop);
    try {
      yield* child.stdout;
      const [stderr] = await ended;
      if (child.signalCode) throw new GitStopped();
      if (child.exitCode !== 0) throw new GitFailure(reasonIn(stderr));
    } finally {
      clearTimeout(timer);
      signal?.removeEventListener('abort', stop);
      stop();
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
      ['GIT_LITERAL_PATHSPECS', '1'],
      ['GIT_FLUSH', '1'],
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
