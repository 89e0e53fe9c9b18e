import { MIB } from '@inquest/contracts';
import { appendFileSync } from 'node:fs';

const [QUOTE, COMMA, LINE_FEED, ZERO] = [0x22, 0x2c, 0x0a, 0x30];
const FIRST_NON_ASCII = 0x80;
/** Of one UTF-16 unit, in UTF-8 or as a doubled quote. */
const MAX_BYTES_EACH = 3;
/** Up to this length, a loop is quicker than a call into Node. */
const MAX_COPIED_BY_HAND = 32;
const BILLION = 1e9;

export type CsvCell = string | number | boolean | undefined;

/**
 * Writes CSV in which only an absent value is empty, since all text is quoted. It copies each cell
 * straight into bytes: with millions of rows, joining strings cost as much as parsing the logs.
 */
export class CsvWriter {
  /** In bytes. */
  longest_row = 0;
  private buffer = Buffer.allocUnsafe(MIB / 16);
  private end = 0;
  private row_start = 0;

  constructor(private readonly file: string) {}

  cell(value: CsvCell): void {
    this.reserve(typeof value === 'string' ? value.length : 0);
    if (typeof value === 'string') this.text(value);
    else if (typeof value === 'number') this.number(value);
    else if (value !== undefined) this.digits(Number(value), 1);
    this.buffer[this.end++] = COMMA;
  }

  endRow(): void {
    this.buffer[this.end - 1] = LINE_FEED;
    this.longest_row = Math.max(this.longest_row, this.end - this.row_start);
    this.row_start = this.end;
  }

  flush(): void {
    appendFileSync(this.file, this.buffer.subarray(0, this.end));
    this.row_start -= this.end;
    this.end = 0;
  }

  /** The spare characters hold any number, or quotes and a comma. */
  private reserve(characters: number): void {
    const bytes = (characters + 16) * MAX_BYTES_EACH;
    if (this.end + bytes <= this.buffer.length) return;
    this.flush();
    if (bytes > this.buffer.length) this.buffer = Buffer.allocUnsafe(bytes);
  }

  private text(value: string): void {
    const { buffer } = this;
    let { end } = this;
    buffer[end++] = QUOTE;
    let at = 0;
    if (value.length <= MAX_COPIED_BY_HAND)
      for (; at < value.length; at++) {
        const code = value.charCodeAt(at);
        if (code >= FIRST_NON_ASCII || code === QUOTE) break;
        buffer[end++] = code;
      }
    if (at < value.length)
      end += buffer.write(value.slice(at).replaceAll('"', '""'), end);
    buffer[end++] = QUOTE;
    this.end = end;
  }

  private number(value: number): void {
    if (!Number.isSafeInteger(value) || value < 0)
      this.end += this.buffer.write(String(value), this.end, 'latin1');
    else if (value < BILLION) this.digits(value, 1);
    else {
      const billions = Math.floor(value / BILLION);
      this.digits(billions, 1);
      this.digits(value - billions * BILLION, 9);
    }
  }

  /** Of a number below a billion, with zeros before it up to the width. */
  private digits(value: number, least_width: number): void {
    let width = 1;
    for (let limit = 10; limit <= value; limit *= 10) width++;
    const start = this.end;
    this.end += Math.max(width, least_width);
    for (let at = this.end - 1, rest = value | 0; at >= start; at--) {
      this.buffer[at] = ZERO + (rest % 10);
      rest = (rest / 10) | 0;
    }
  }
}
