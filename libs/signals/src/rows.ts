/** A record's values by name, as text. Numbers and times are in one spelling, and what is empty is absent. */
export type Fields = Map<string, string>;

/** The lines of a text. It may be read more than once. */
export type Lines = () => Iterable<string>;

interface Placed {
  line: number;
  /** Milliseconds since 1970. */
  time?: number;
  service: string;
}

export interface LogRow extends Placed {
  end_line: number;
  level?: string;
  /** Its place in the list of templates, which is final only once every line is read. */
  template: number;
  text: string;
  trace_id?: string;
  span_id?: string;
  duration_ms?: number;
}

export interface SpanRow extends Placed {
  operation: string;
  trace_id?: string;
  span_id?: string;
  parent_id?: string;
  duration_ms?: number;
  is_error: boolean;
}

export interface MetricRow extends Placed {
  name: string;
  /** What tells this series from others of its name and service. */
  labels: string;
  /** The labels that only say where it ran, such as the pod. */
  instance: string;
  value: number;
}

/** Where the rows of one file go. */
export interface RowSink {
  log(row: LogRow, fields: Fields): void;
  span(row: SpanRow, fields: Fields): void;
  metric(row: MetricRow): void;
  /** A row of the file's own table. */
  record(line: number, fields: Fields): void;
  /** The columns of that table, where the file declares them. */
  columns(names: string[]): void;
}
