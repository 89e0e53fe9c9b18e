import { codeFirst } from '@inquest/ranking';
import { isUnder } from '@inquest/rules/evidence';
import { matchLines } from '../search/match-lines';
import { stoppedEarly } from '../search/ripgrep';
import { MAY_NOT_BE_UTF8, mayMatch, walk } from '../search/walk';
import type { NamedText } from '../sources/named-text';
import { Source, type Found, type Match, type Scope } from '../sources/source';
import { granted } from './denials';
import { gapsIn } from './gaps';
import { listing } from './listing';
import { isAscii, skipOf, skippedRemarks, type Skip } from './skipped';
import { isDenied, type Tree } from './tree';

const MAX_FILES_WITH_A_HIT = 2000;

/** A working tree. It serves one operation, and reads each file once. */
export class TreeSource implements Source {
  private readonly texts = new Map<string, NamedText>();

  constructor(private readonly tree: Tree) {}

  owns(): boolean {
    return true;
  }

  read(path: string): NamedText {
    const text = this.texts.get(path) ?? granted(path, this.tree.read(path));
    this.texts.set(path, text);
    return text;
  }

  async list(scope: Scope): Promise<Found<string>> {
    const [{ picked, passedOver }, gaps] = await Promise.all([
      this.pick(scope, ['--files']),
      this.gaps(scope),
    ]);
    const { items, caveats } = listing(this.tree, scope.path, picked);
    return {
      items,
      caveats: [
        ...caveats,
        ...skippedRemarks([...gaps, ...this.skipsAmong(passedOver)]),
      ],
    };
  }

  /** ripgrep narrows the files on disk; matches come from their masked text alone. */
  async search(
    scope: Scope,
    pattern: string[],
    limit: number,
  ): Promise<Found<Match>> {
    const { tree } = this;
    const [{ picked, passedOver }, gaps, garbled] = await Promise.all([
      this.pick(scope, mayMatch(pattern)),
      this.gaps(scope),
      pattern.every(isAscii) ? undefined : this.pick(scope, MAY_NOT_BE_UTF8),
    ]);
    const skips = [
      ...gaps,
      ...this.skipsAmong([...passedOver, ...(garbled?.picked ?? [])]),
    ];
    const caveats: string[] = [];
    function* texts(): Generator<NamedText> {
      let count = 0;
      // If the search must stop early, tests and docs are what it leaves out.
      for (const path of codeFirst(picked)) {
        const text = tree.read(path);
        if (text === 'not_checked_out') skips.push(...skipOf(path, text));
        if (isDenied(text)) continue;
        if (++count > MAX_FILES_WITH_A_HIT)
          return void caveats.push(
            stoppedEarly(`${MAX_FILES_WITH_A_HIT} files`),
          );
        yield text;
      }
    }
    const items =
      picked.length > 0
        ? await matchLines(tree.root, pattern, texts(), limit)
        : [];
    return { items, caveats: [...skippedRemarks(skips), ...caveats] };
  }

  private async gaps(scope: Scope): Promise<Skip[]> {
    const gaps = await gapsIn(this.tree);
    return gaps.filter(({ path }) => isUnder(scope.path, path));
  }

  private skipsAmong(paths: string[]): Skip[] {
    return paths.flatMap((path) => skipOf(path, this.tree.read(path)));
  }

  private async pick(scope: Scope, args: string[]) {
    const { path } = scope;
    if (!granted(path, this.tree.stat(path)).isFile())
      return walk(this.tree, scope, args);
    granted(path, this.tree.bytes(path));
    return { picked: [path], passedOver: [] };
  }
}
