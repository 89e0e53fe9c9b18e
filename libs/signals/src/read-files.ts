import type { TimeSettings } from '@inquest/contracts';
import { FileContext, type InputFile } from './file-context';
import { csvEntries } from './formats/csv-entries';
import { csvLayout } from './formats/csv-layout';
import type { Entry } from './formats/entry';
import { isJson, jsonEntries } from './formats/json-entries';
import { areTagged, LogReader } from './logs/log-reader';
import { Templates } from './logs/templates';
import { Notes } from './notes';
import { metricsOf } from './records/metrics';
import type { NamedFields } from './records/named-fields';
import { serviceOfFile } from './records/services';
import { isSpan, spanOf } from './records/spans';
import type { Fields } from './rows';
import { TimeReader } from './time/time-reader';
import { timeInLine, timeInValue } from './time/written-time';

const HEAD_LINES = 200;

/** Sends the rows of each file to its sink, whatever its format. */
export function readFiles(
  files: InputFile[],
  given: TimeSettings,
): { templates: string[]; notes: string[] } {
  const templates = new Templates();
  const names = files.map(({ name }) => name);
  const settings = { ...given, near: firstFullDate(files) ?? given.near };
  const notes = files.flatMap((input) => {
    const service = serviceOfFile(input.name, names);
    const file = new FileContext(input, service, templates, settings);
    readFile(file, input);
    return file.notes.all();
  });
  return { templates: templates.texts(), notes };
}

function readFile(file: FileContext, input: InputFile): void {
  const head = headOf(input);
  const sample = head.filter((line) => line.trim() !== '');
  if (sample.length === 1 && sample[0]?.trim().includes('\r'))
    file.notes.add(
      1,
      'its lines end in bare carriage returns, so it is read as one. Save it with line feeds.',
    );
  if (isJson(sample)) return readEntries(file, jsonEntries(file.lines));
  const layout = csvLayout(input.name, head);
  if (layout) {
    file.sink.columns(layout.names);
    return readEntries(file, csvEntries(file, layout));
  }
  const logs = new LogReader(file, areTagged(sample));
  let line = 0;
  for (const text of file.lines()) logs.addLine(++line, text);
  logs.flush();
}

function readEntries(file: FileContext, entries: Iterable<Entry>): void {
  const logs = new LogReader(file);
  const texts = new Set<string>();
  for (const entry of entries) {
    if ('fields' in entry) {
      readRecord(file, logs, file.named(entry.fields, entry.line));
      file.sink.record(entry.line, withPlainTimes(file, entry, texts));
    } else if (entry.is_torn) logs.addTorn(entry.line, entry.text);
    else logs.addLine(entry.line, entry.text);
  }
  logs.flush();
}

/** A record is a span, a log line, measurements, or only a row of its file's table. */
function readRecord(file: FileContext, logs: LogReader, record: NamedFields) {
  const { message, level, status, path, value, metric } = record.roles;
  if (isSpan(record))
    return file.sink.span(spanOf(record, file.service), record.fields);
  if ((message ?? level ?? (status && path)) && !(value && metric))
    return logs.addRecord(record);
  const time = record.time();
  if (time === undefined) return;
  const metrics = metricsOf(record, time, file.service);
  for (const row of metrics) file.sink.metric(row);
  if (metrics.length === 0 && !value) logs.addRecord(record);
}

/** Dates and times in ISO 8601. `texts` gathers the columns that hold something else. */
function withPlainTimes(
  file: FileContext,
  { line, fields }: { line: number; fields: Fields },
  texts: Set<string>,
): Fields {
  const plain = new Map(fields);
  for (const [name, value] of fields) {
    if (texts.has(name)) continue;
    const written = timeInValue(value);
    if (!written || written.parts.epoch) {
      texts.add(name);
      continue;
    }
    const isDay = !written.parts.hour;
    const parts = isDay ? { ...written.parts, zone: 'Z' } : written.parts;
    const time = file.times.read({ ...written, parts }, line);
    if (time !== undefined)
      plain.set(
        name,
        new Date(time).toISOString().slice(0, isDay ? 10 : undefined),
      );
  }
  return plain;
}

function headOf({ lines }: InputFile): string[] {
  const head: string[] = [];
  for (const line of lines()) if (head.push(line) === HEAD_LINES) break;
  return head;
}

/** Syslog writes no year. A file beside it that does is the best witness. */
function firstFullDate(files: InputFile[]): number | undefined {
  const reader = new TimeReader({}, () => [], new Notes(''));
  for (const file of files)
    for (const line of headOf(file).slice(0, 2)) {
      const written = timeInLine(line);
      const time = written?.parts.year && reader.read(written, 0);
      if (time) return time;
    }
  return undefined;
}
