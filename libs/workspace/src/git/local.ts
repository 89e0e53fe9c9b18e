import { Refused, type Checkout } from '@inquest/contracts';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { DiskCache } from '../cache/disk-cache';
import { checkOut, describeCheckout } from './checkout';
import { commitOf, Git, GitFailure, unknownRef, type GitOptions } from './git';

/** The repository that a folder is in. Nothing in it is ever written. */
export class Local {
  private opened?: Promise<Git>;

  constructor(
    readonly folder: string,
    private readonly env: GitOptions['env'],
    private readonly cache: DiskCache,
  ) {}

  git(): Promise<Git> {
    const { folder, env } = this;
    return (this.opened ??= new Git({ folder, env }).withoutFilters());
  }

  /** A run on a folder needs no git, so without it there is just no history. */
  async describe(): Promise<Checkout | undefined> {
    try {
      return await describeCheckout(await this.git());
    } catch (error) {
      if (error instanceof Refused || error instanceof GitFailure)
        return undefined;
      throw error;
    }
  }

  async resolve(ref: string): Promise<string> {
    const commit = await commitOf(await this.git(), ref);
    if (!commit) throw unknownRef('ref', ref, this.folder);
    // Here, so that a commit which cannot be laid out starts no run.
    return this.withCheckout(commit, () => Promise.resolve(commit));
  }

  /** The folder's files at a commit, in another folder that lasts as long as the work. */
  withCheckout<Result>(
    commit: string,
    work: (root: string) => Promise<Result>,
  ): Promise<Result> {
    return this.cache.use(
      `${commit} of ${this.folder}`,
      (root) =>
        this.checkOut(root, commit).catch((error: unknown) => {
          if (!(error instanceof GitFailure)) throw error;
          throw new Refused({
            code: 'unknown_ref',
            field: 'ref',
            message: `git cannot read ${this.folder} at ${commit}: ${error.message}.`,
          });
        }),
      ({ root }) => work(root),
    );
  }

  private async checkOut(root: string, commit: string) {
    const own = await this.git();
    const objects = await own.run(
      'rev-parse',
      '--path-format=absolute',
      '--git-path',
      'objects',
    );
    return checkOut({
      root,
      git: new Git({ folder: root, env: this.env }),
      tree: (await own.run('rev-parse', '--verify', `${commit}:./`)).trim(),
      supply: () =>
        writeFile(join(root, '.git/objects/info/alternates'), objects),
      name: this.folder,
      max_bytes: this.cache.options.max_bytes,
    });
  }
}
