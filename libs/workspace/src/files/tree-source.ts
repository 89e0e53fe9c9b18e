import { codeFirst } from '@inquest/ranking';
import { matchLines } from '../search/match-lines';
import { stoppedEarly, walk } from '../search/ripgrep';
import type { NamedText } from '../sources/named-text';
import { Source, type Found, type Match, type Scope } from '../sources/source';
import { granted } from './denials';
import { listing } from './listing';
import { skippedRemarks } from './skipped';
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
    const { picked, passedOver } = await this.pick(scope, ['--files']);
    const { items, caveats } = listing(this.tree, scope.path, picked);
    return {
      items,
      caveats: [...caveats, ...skippedRemarks(this.tree, passedOver)],
    };
  }

  /** ripgrep narrows the files on disk; matches come from their masked text alone. */
  async search(
    scope: Scope,
    pattern: string[],
    limit: number,
  ): Promise<Found<Match>> {
    const { tree } = this;
    const { picked, passedOver } = await this.pick(scope, [
      ...pattern,
      '--files-with-matches',
    ]);
    const caveats = skippedRemarks(tree, passedOver);
    function* texts(): Generator<NamedText> {
      let count = 0;
      // If the search must stop early, tests and docs are what it leaves out.
      for (const path of codeFirst(picked)) {
        const text = tree.read(path);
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
    return { items, caveats };
  }

  private async pick(scope: Scope, args: string[]) {
    const { path } = scope;
    if (!granted(path, this.tree.stat(path)).isFile())
      return walk(this.tree, scope, args);
    granted(path, this.tree.bytes(path));
    return { picked: [path], passedOver: [] };
  }
}
