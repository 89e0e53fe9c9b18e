import type { Fields } from '../rows';

/** A part of a CSV or JSON file: a record, a line that is none, or a record that is broken. */
export type Entry =
  | { line: number; fields: Fields }
  | { line: number; text: string; is_torn: boolean };
