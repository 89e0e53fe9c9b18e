import type { NamedText } from './named-text';

export interface Scope {
  /** A folder or a file. `.` is everything. */
  path: string;
  glob?: string;
}

export interface Match {
  /** The text that it is in, or the part around it. */
  within: NamedText;
  line: number;
  /** Where in the line the match starts. */
  offset: number;
}

export interface Found<Item> {
  items: Item[];
  /** A sentence on each way in which there may be more than this. */
  caveats: string[];
}

/** One thing that a run may read. Paths are whole, as agents write them. It refuses with a `Misuse`. */
export interface Source {
  /** Whether the path names this source, or something in it. */
  owns(path: string): boolean;
  /** The path of its own that a model means when it leaves out the source's name. */
  complete?(path: string): string | undefined;
  /** The text, or a part that holds this line and more after it than an artifact can. */
  read(path: string, line: number): Promise<NamedText> | NamedText;
  list(scope: Scope): Promise<Found<string>>;
  /** The first lines that match, up to the limit. `pattern` is ripgrep's arguments. */
  search(scope: Scope, pattern: string[], limit: number): Promise<Found<Match>>;
}
