import type { FileKind } from './file-kind';

/** What each signal is worth. A term of the text counts 1. */
export const WEIGHTS = {
  /** A term in the file's path. */
  in_path: 1,
  /** The file defines an identifier that the query spells out. */
  defines: 2,
  /** The query holds the file's path, as a share of the best file's score. */
  mentioned: 0.5,
  /** The first line of a query of several lines: an issue's title, an alert's summary. */
  title: 2,
  /** A passage's own score, beside its file's. */
  passage: 0.5,
  /** What each further passage of one file keeps of its score. */
  repeat: 0.85,
};

export const KIND_WEIGHTS: Record<FileKind, number> = {
  source: 1,
  test: 0.6,
  other: 0.55,
  generated: 0.3,
};
