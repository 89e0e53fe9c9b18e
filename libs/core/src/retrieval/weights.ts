import type { FileKind } from './file-kind';

/** Every tuned number of the ranking. A term of the text counts 1. */
export const WEIGHTS = {
  /** A term in a name that the file defines. */
  in_name: 0.5,
  /** A term in the file's path. */
  in_path: 1,
  /** The file defines an identifier that the query spells out. */
  defines: 2,
  /** The query holds the file's path, as a share of the best file's score. */
  mentioned: 0.5,
  /** The first line of a query of several lines: an issue's title, an alert's summary. */
  title: 3,
  /** A passage's own score, beside its file's. */
  passage: 0.5,
  /** What each further passage of one file keeps of its score. */
  repeat: 0.85,
};

export const KIND_WEIGHTS: Record<FileKind, number> = {
  source: 1,
  test: 0.7,
  other: 0.6,
  generated: 0.3,
};
