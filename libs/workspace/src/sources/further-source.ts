import { REPOS_FOLDER } from '@inquest/rules/evidence';
import { TreeSource } from '../files/tree-source';
import type { Repository } from '../git/repository';
import { Misuse } from './misuse';
import type { NamedText } from './named-text';
import { Source, type Found, type Match, type Scope } from './source';

/** The files of a further repository, under `@repos/NAME`. */
export class FurtherSource implements Source {
  private readonly files: TreeSource;
  private readonly prefix: string;
  /** Hits are grouped by their text, so each is renamed once. */
  private readonly renamed = new Map<NamedText, NamedText>();

  constructor({ tree, prefix }: Repository) {
    this.files = new TreeSource(tree);
    this.prefix = prefix;
  }

  owns(path: string): boolean {
    return `${path}/`.startsWith(this.prefix);
  }

  complete(path: string): string | undefined {
    return [`${REPOS_FOLDER}/${path}`, `@${path}`].find((whole) =>
      this.owns(whole),
    );
  }

  async read(path: string): Promise<NamedText> {
    const own = this.own(path);
    return this.named(await this.explained(own, () => this.files.read(own)));
  }

  async list(scope: Scope): Promise<Found<string>> {
    const path = this.own(scope.path);
    const found = await this.explained(path, () =>
      this.files.list({ ...scope, path }),
    );
    return this.placed(found, (item) => this.prefix + item);
  }

  async search(
    scope: Scope,
    pattern: string[],
    limit: number,
  ): Promise<Found<Match>> {
    const path = this.own(scope.path);
    const found = await this.explained(path, () =>
      this.files.search({ ...scope, path }, pattern, limit),
    );
    return this.placed(found, (match) => ({
      ...match,
      within: this.named(match.within),
    }));
  }

  private own(path: string): string {
    return path.slice(this.prefix.length) || '.';
  }

  private named(text: NamedText): NamedText {
    const named = this.renamed.get(text) ?? {
      ...text,
      path: this.prefix + text.path,
    };
    this.renamed.set(text, named);
    return named;
  }

  private placed<Item>(
    { items, caveats }: Found<Item>,
    place: (item: Item) => Item,
  ) {
    return {
      items: items.map(place),
      caveats: caveats.map((caveat) => `In ${this.prefix}: ${caveat}`),
    };
  }

  /** A refusal names the path as the model wrote it. */
  private async explained<Result>(
    path: string,
    work: () => Promise<Result> | Result,
  ) {
    try {
      return await work();
    } catch (error) {
      const isOfPath =
        error instanceof Misuse && error.message.startsWith(`${path} `);
      throw isOfPath ? new Misuse(this.prefix + error.message) : error;
    }
  }
}
