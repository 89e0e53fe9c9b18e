import type { FileKind } from './file-kind';

/** What each signal is worth. A term of the text counts 1. */
export const WEIGHTS = {
  /** A term in the file's path. */
  in_path: 2,
  /** The file defines an identifier that the query spells out. */
  defines: 2,
  /** The query holds the file's path, as a share of the best file's score. */
  mentioned: 0.5,
  /** A matching test that is named after the file, as a share of the test's score. */
  tested: 0.25,
  /** BM25's k1 for a whole file, where a word's tenth use still says something. */
  file_repeats: 2.2,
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

/** For a line of a run's sources. The line that matches the query best gets 1 for that. */
export const LINE_WEIGHTS = {
  /** Every line has this much, so that the rarest ones are shown when nothing matches. */
  any: 0.05,
  /** It reports an error, whatever words the query has for that. */
  trouble: 0.5,
  /** A time, an id or a version of the query, beside a term of it. */
  literal: 3,
  /** What the commonest line keeps of its score; the rarest has 1 more. */
  common: 0.1,
};
