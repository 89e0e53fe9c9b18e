import type { TimeSettings } from '@inquest/contracts';
import type { Templates } from './logs/templates';
import { Notes } from './notes';
import { NamedFields } from './records/named-fields';
import { RoleFinder } from './records/roles';
import type { Fields, Lines, RowSink } from './rows';
import { TimeReader } from './time/time-reader';

export interface InputFile {
  name: string;
  lines: Lines;
  sink: RowSink;
}

/** All that the readers of one file share. */
export class FileContext {
  readonly lines: Lines;
  readonly sink: RowSink;
  readonly notes: Notes;
  readonly times: TimeReader;
  private readonly roles = new RoleFinder();

  constructor(
    file: InputFile,
    /** For the rows that name none. */
    readonly service: string,
    readonly templates: Templates,
    settings: TimeSettings,
  ) {
    this.lines = file.lines;
    this.sink = file.sink;
    this.notes = new Notes(file.name);
    this.times = new TimeReader(settings, file.lines, this.notes);
  }

  named(fields: Fields, line: number): NamedFields {
    return new NamedFields(fields, this.roles.of(fields), line, this.times);
  }
}
