import { Refused } from '@inquest/contracts';
import { COMMITS_FOLDER, isUnder, REPOS_FOLDER } from '@inquest/rules/evidence';
import { GitFailure } from '../git/git';
import type { History } from '../git/history';
import type { Repository } from '../git/repository';
import { matchLines } from '../search/match-lines';
import { Misuse } from '../sources/misuse';
import type { NamedText } from '../sources/named-text';
import { Source, type Found, type Match, type Scope } from '../sources/source';
import { commitText, textAtCommit } from './commit-texts';

/** The `@` of `node_modules/@types` or of `HEAD@{1}` is none. */
const AT_COMMIT = /^(.*[^/])@([^@{][^@]*)$/;

/** Whatever git or a host refuses, a model is told so and can go on. */
export async function askHistory<Result>(
  { withHistory, prefix }: Repository,
  work: (history: History) => Promise<Result>,
): Promise<Result> {
  if (!withHistory)
    throw new Misuse(`${prefix || 'The workspace'} has no git history.`);
  try {
    return await withHistory(work);
  } catch (error) {
    if (error instanceof GitFailure)
      throw new Misuse(`git cannot tell: ${error.message}.`);
    throw error instanceof Refused ? new Misuse(error.refusal.message) : error;
  }
}

/** One repository's `@commits/REF` and `PATH@REF`. It serves one operation, and reads each once. */
export class HistorySource implements Source {
  private readonly texts = new Map<string, Promise<NamedText>>();

  constructor(private readonly repository: Repository) {}

  owns(path: string): boolean {
    const { prefix, tree, withHistory } = this.repository;
    if (!withHistory || !path.startsWith(prefix)) return false;
    const own = path.slice(prefix.length);
    if (isUnder(REPOS_FOLDER, own)) return false;
    const isNamedSo = isUnder(COMMITS_FOLDER, own) || AT_COMMIT.test(own);
    return isNamedSo && tree.stat(own) === 'missing';
  }

  read(path: string): Promise<NamedText> {
    const own = path.slice(this.repository.prefix.length);
    const text =
      this.texts.get(path) ??
      askHistory(this.repository, (history) => readText(history, own));
    this.texts.set(path, text);
    return text;
  }

  list({ path }: Scope): Promise<Found<string>> {
    if (path === '.') return Promise.resolve({ items: [], caveats: [] });
    throw new Misuse(
      `${path} cannot be listed. Read it, or set commits to list those.`,
    );
  }

  async search(
    { path }: Scope,
    pattern: string[],
    limit: number,
  ): Promise<Found<Match>> {
    const { root } = this.repository.tree;
    const items =
      path === '.'
        ? []
        : await matchLines(root, pattern, [await this.read(path)], limit);
    return { items, caveats: [] };
  }
}

async function readText(history: History, path: string): Promise<NamedText> {
  const [, file, ref = ''] = isUnder(COMMITS_FOLDER, path)
    ? [path, undefined, path.slice(COMMITS_FOLDER.length + 1)]
    : (AT_COMMIT.exec(path) ?? []);
  const id = await history.commitOf(ref);
  if (!id)
    throw new Misuse(
      [
        `There is no commit "${ref}". Set commits to list or search them.`,
        ...(await history.shallowCaveats()),
      ].join(' '),
    );
  if (file) return textAtCommit(history, file, id);
  const commit = await history.show(id);
  if (!commit) throw new Misuse(`${path} changes nothing in this workspace.`);
  const isCutOff = !commit.parent && (await history.shallowEnds()).includes(id);
  const caveats = isCutOff ? await history.shallowCaveats() : [];
  return commitText({ ...commit, body: [...commit.body, ...caveats] });
}
