import { KIB, Refused } from '@inquest/contracts';
import { sum } from '@inquest/prelude';
import { canonicalGitUrl } from '@inquest/rules/evidence';
import { unescape } from 'node:querystring';
import type { DiskCache } from '../cache/disk-cache';
import { checkOut } from './checkout';
import { commitOf, Git, GitFailure, unknownRef, type GitConfig } from './git';

const BLOBS_A_FETCH = 2000;

export interface GitSettings {
  /** The hosts that may be fetched from, as origins such as `https://github.com`. */
  origins: string[];
  /** Each is `https://USER:TOKEN@HOST`. */
  credentials: URL[];
  env: Record<string, string | undefined>;
}

/** A repository on a host that the operator allows. There is no other way to reach one. */
export class Remote {
  readonly url: string;

  constructor(
    written: string,
    private readonly settings: GitSettings,
    private readonly cache: DiskCache,
  ) {
    this.url = allowedUrl(written, settings.origins);
  }

  /** The commit that a branch, a tag or a commit's id names now. */
  async resolve(ref = 'HEAD'): Promise<string> {
    const commit =
      (await this.cache.borrow((folder) => this.listed(folder, ref))) ??
      (/^[\da-f]{4,40}$|[~^]/i.test(ref)
        ? await this.withCommits((git) => this.find(git, ref))
        : undefined);
    if (commit) return commit;
    throw unknownRef('ref', ref, this.url);
  }

  /** The files of one commit, in a folder that lasts as long as the work. */
  withCheckout<Result>(
    commit: string,
    work: (root: string) => Promise<Result>,
  ): Promise<Result> {
    return this.cache.use(
      `${commit} of ${this.url}`,
      (root) => this.explained(this.checkOut(root, commit)),
      ({ root }) => work(root),
    );
  }

  /** A whole clone that holds the commit. It is kept for the next use. */
  withClone<Result>(
    commit: string,
    work: (git: Git) => Promise<Result>,
  ): Promise<Result> {
    return this.cache.use(
      `history to ${commit} of ${this.url}`,
      (folder) => this.explained(this.cloneWhole(folder, commit)),
      ({ git }) => work(git),
    );
  }

  /** A clone of the commits alone. git fetches a file's content when it needs it. */
  withCommits<Result>(work: (git: Git) => Promise<Result>): Promise<Result> {
    return this.cache.borrow(async (folder) => {
      const git = this.git(folder);
      const flags = ['--bare', '--template=', '--filter=blob:none'];
      await this.explained(git.run('clone', ...flags, this.url, '.'));
      return this.explained(work(git));
    });
  }

  /** In a clone. A commit on no branch, such as a pull request's, has to be asked for. */
  async find(git: Git, ref: string): Promise<string | undefined> {
    const isMissing = /^[\da-f]{40}$/i.test(ref) && !(await commitOf(git, ref));
    if (isMissing) await git.ask('fetch', this.url, ref);
    return (await commitOf(git, ref)) ?? commitOf(git, asOnTheHost(ref));
  }

  /** In a clone of the commits alone, saves a fetch for each commit whose diff is wanted. */
  async fetchChanged(git: Git, revisions: string[]): Promise<void> {
    const rows = await git.run(
      'log',
      '--format=',
      '--raw',
      '--no-renames',
      '--no-abbrev',
      ...revisions,
      '--',
    );
    const named = [...rows.matchAll(/^:(\d+) (\d+) (\w+) (\w+)/gm)].flatMap(
      ([, old_mode, mode, old_blob = '', blob = '']) => [
        ...(/^1[02]/.test(`${old_mode}`) ? [old_blob] : []),
        ...(/^1[02]/.test(`${mode}`) ? [blob] : []),
      ],
    );
    const blobs = [...new Set(named)];
    const plain = git.with([['fetch.negotiationAlgorithm', 'noop']]);
    while (blobs.length > 0)
      await plain.ask(
        'fetch',
        '--no-tags',
        '--filter=blob:none',
        'origin',
        ...blobs.splice(0, BLOBS_A_FETCH),
      );
  }

  private async listed(folder: string, ref: string) {
    const names = [ref, asOnTheHost(ref)].flatMap((name) => [
      ...[name, `refs/tags/${name}`].flatMap((tag) => [`${tag}^{}`, tag]),
      `refs/heads/${name}`,
    ]);
    const git = this.git(folder);
    // Or git would use the settings of any repository that the cache lies in.
    await git.run('init', '--bare', '--template=');
    const listing = await this.explained(
      git.run('ls-remote', this.url, ...names),
    );
    const rows = listing.split('\n').map((row) => row.split('\t'));
    const commit = names
      .map((name) => rows.find((row) => row[1] === name)?.[0])
      .find(Boolean);
    if (commit || !/^[\da-f]{40}$/i.test(ref)) return commit;
    await git.ask('fetch', '--depth=1', '--filter=tree:0', this.url, ref);
    return commitOf(git, ref);
  }

  private checkOut(root: string, commit: string) {
    const git = this.git(root);
    return checkOut({
      root,
      git,
      tree: commit,
      supply: () =>
        git.run('fetch', '--depth=1', '--no-tags', this.url, commit),
      name: this.url,
      max_bytes: this.cache.options.max_bytes,
    });
  }

  private async cloneWhole(folder: string, commit: string) {
    const git = this.git(folder);
    await git.run('clone', '--bare', '--template=', this.url, '.');
    await this.find(git, commit);
    const sizes = await git.run('count-objects', '-v');
    const kib = sum([...sizes.matchAll(/^size\S* (\d+)/gm)], ([, size]) =>
      Number(size),
    );
    return { git, bytes: kib * KIB };
  }

  private git(folder: string): Git {
    const { origin, protocol } = new URL(this.url);
    const { credentials, env } = this.settings;
    const login = credentials.find((each) => each.origin === origin);
    const config: GitConfig = [
      // A redirect could lead to a host that is not allowed.
      ['http.followRedirects', 'false'],
      ['http.lowSpeedLimit', '1'],
      ['http.lowSpeedTime', '60'],
    ];
    if (login)
      config.push([`http.${origin}.extraHeader`, authorization(login)]);
    return new Git({ folder, env, config, protocol: protocol.slice(0, -1) });
  }

  private explained<Result>(step: Promise<Result>): Promise<Result> {
    return step.catch((error: unknown) => {
      if (!(error instanceof GitFailure)) throw error;
      throw new Refused({
        code: 'workspace_missing',
        message: `Cannot fetch ${this.url} (${error.message}). Check the address, and the executor's INQUEST_GIT_CREDENTIALS.`,
      });
    });
  }
}

/** What a clone calls `origin/main`, its host calls `main`. */
const asOnTheHost = (ref: string) => ref.replace(/^origin\//, '');

function authorization({ username, password }: URL): string {
  const login = Buffer.from(unescape(`${username}:${password}`));
  return `Authorization: Basic ${login.toString('base64')}`;
}

function allowedUrl(written: string, origins: string[]): string {
  const url = canonicalGitUrl(written);
  // What was written is not repeated, as it may hold a password.
  if (!url)
    throw new Refused({
      code: 'invalid_input',
      field: 'git_url',
      message:
        'The git URL is not an address such as https://github.com/acme/shop or git@github.com:acme/shop. For a folder, give its path as the workspace.',
    });
  const { origin } = new URL(url);
  if (origins.includes(origin)) return url;
  throw new Refused({
    code: 'host_not_allowed',
    field: 'git_url',
    message: `${origin} is not among the hosts that inquest may fetch from. Add it to the executor's INQUEST_GIT_HOSTS.`,
  });
}
