import type { FileContext } from '../file-context';
import type { NamedFields } from '../records/named-fields';
import type { Fields, LogRow } from '../rows';
import { timeInValue } from '../time/written-time';
import { unwrap } from './envelopes';
import { levelNamed, levelOfStatus } from './levels';
import { parseLogLine, type LogLine } from './log-line';

const MAX_RECORD_CHARACTERS = 64 * 1024;
/** Docker's JSON inside a collector's CSV is two layers. */
const MAX_LAYERS = 3;

const STACK_TRACE =
  /^(?:\s|Caused by|Traceback |During handling|The above exception|goroutine \d|[\w.$]+(?:Error|Exception)\b|[}\]]$)/;
const EXCEPTION = /^[\w.$]*(?:Error|Exception)\b/m;
const TRACE_IN_TEXT = /\btrace[_-]?id[=:] ?([\da-f-]{16,36})\b/i;
/** `[checkout]` or `checkout-service` at the start of a message. */
const TAG =
  /^(?:\[(?!main\])([a-z][a-z_-]*[a-z])\]|([a-z][\w-]*-(?:service|svc|api))\b):? */;

/** A log record while its lines are gathered. */
interface Draft extends Omit<LogRow, 'template' | 'service'> {
  service?: string;
  message: string;
  fields: Fields;
  /** Its program stamps each record, so a line with no stamp belongs to this one. */
  is_stamped: boolean;
}

/** Whether nearly all of these lines start with the name of one of several services. */
export function areTagged(sample: string[]): boolean {
  const tags = sample
    .map((line) => parseLogLine(line))
    .filter(({ time }) => time)
    .map(({ message = '' }) => TAG.exec(message)?.[0]);
  const found = tags.filter(Boolean);
  return found.length >= 0.9 * tags.length && new Set(found).size > 1;
}

/** Makes log rows of lines and records, each with the stack trace that follows it. */
export class LogReader {
  private open?: Draft;

  constructor(
    private readonly file: FileContext,
    private readonly is_tagged = false,
  ) {}

  addLine(line: number, text: string): void {
    if (text.trim() === '') return;
    const draft = blank(line, text);
    this.add(draft, this.readText(draft, text, 1));
  }

  addRecord(record: NamedFields): void {
    const draft = blank(record.line, '');
    this.add(draft, this.readRecord(draft, record, 1));
  }

  /** A row that cannot be split into its fields stays whole. */
  addTorn(line: number, text: string): void {
    this.flush();
    this.file.notes.add(line, 'torn, so kept as text in logs.');
    this.open = { ...blank(line, text), message: '<torn row>' };
    this.flush();
  }

  flush(): void {
    if (!this.open) return;
    const { sink, templates, service } = this.file;
    const draft = this.open;
    this.open = undefined;
    const thrown =
      draft.end_line > draft.line && EXCEPTION.exec(draft.text)?.[0];
    const message = thrown ? `${draft.message} ${thrown}` : draft.message;
    sink.log(
      {
        line: draft.line,
        time: draft.time,
        level: draft.level,
        service: draft.service ?? service,
        template: templates.idOf(message, draft.level),
        text: draft.text,
        end_line: draft.end_line,
        trace_id: draft.trace_id,
        span_id: draft.span_id,
        duration_ms: draft.duration_ms,
      },
      draft.fields,
    );
  }

  private add(draft: Draft, innermost?: LogLine): void {
    const { open } = this;
    const continues =
      open &&
      innermost?.form === 'prose' &&
      (draft.service ?? open.service) === open.service &&
      open.text.length < MAX_RECORD_CHARACTERS &&
      !innermost.time &&
      (STACK_TRACE.test(draft.text) ||
        (open.is_stamped && !innermost.level && draft.time === undefined));
    if (continues) {
      open.text += `\n${draft.text}`;
      open.end_line = draft.line;
      return;
    }
    this.flush();
    this.open = draft;
  }

  /** The outermost layer knows the time and the service best, and the innermost the rest. */
  private readText(draft: Draft, whole: string, layer: number): LogLine {
    const { text, time, service, level } = unwrap(whole);
    if (time)
      draft.time ??= this.file.times.read(timeInValue(time), draft.line);
    draft.service ??= service;
    draft.level ??= level;
    draft.text = text;
    const parsed = parseLogLine(text);
    const record = this.file.named(parsed.fields, draft.line);
    if (parsed.form !== 'prose') {
      const inner = this.readRecord(draft, record, layer + 1);
      if (parsed.form === 'json') return inner ?? parsed;
      draft.text = text;
      return parsed;
    }
    const message = parsed.message ?? text;
    const tag = this.is_tagged ? TAG.exec(message) : null;
    draft.time ??= this.file.times.read(parsed.time, draft.line);
    draft.is_stamped = !!parsed.time;
    draft.level ??= parsed.level;
    draft.service ??= tag?.[1] ?? tag?.[2];
    draft.message = firstLine(tag ? message.slice(tag[0].length) : message);
    takeFields(draft, record);
    draft.trace_id ??= TRACE_IN_TEXT.exec(message)?.[1];
    return parsed;
  }

  /** Gives the wrapped line, if the record is only a wrapper such as Docker's. */
  private readRecord(draft: Draft, record: NamedFields, layer: number) {
    draft.time ??= record.time();
    takeFields(draft, record);
    const said = record.get('message')?.trimEnd();
    const inner =
      said && !record.roles.level && layer <= MAX_LAYERS
        ? this.readText(draft, said, layer + 1)
        : undefined;
    const status = record.get('status');
    const request = [record.get('method'), record.get('path')?.split('?')[0]];
    const error = record.get('error');
    const outcome = levelOfStatus(status) && `status=${status}`;
    const summary = joined(
      ' ',
      inner ? draft.message : said,
      ...request,
      outcome,
    );
    draft.level ??= levelOfStatus(status);
    draft.message = firstLine(joined(': ', summary, error));
    draft.text =
      joined(
        '\n',
        joined(': ', inner ? draft.text : (said ?? summary), error),
        record.get('stack'),
      ) || [...record.fields].map((pair) => pair.join('=')).join(' ');
    draft.message ||= draft.text;
    return inner;
  }
}

const blank = (line: number, text: string): Draft => ({
  line,
  end_line: line,
  text,
  message: '',
  fields: NO_FIELDS,
  is_stamped: false,
});

const NO_FIELDS: Fields = new Map();

function takeFields(draft: Draft, record: NamedFields): void {
  if (record.fields.size === 0) return;
  draft.level ??= levelNamed(record.get('level'));
  draft.service ??= record.service();
  draft.trace_id ??= record.get('trace_id');
  draft.span_id ??= record.get('span_id');
  draft.duration_ms ??= record.durationMs('ms');
  draft.fields =
    draft.fields.size === 0
      ? record.fields
      : new Map([...record.fields, ...draft.fields]);
}

const joined = (mark: string, ...parts: (string | undefined)[]) =>
  parts.filter(Boolean).join(mark);

function firstLine(text: string): string {
  const end = text.indexOf('\n');
  return end < 0 ? text : text.slice(0, end);
}
