import { counted } from '@inquest/text';

/** What a reader of one file should know, said once for each kind, with its count and first line. */
export class Notes {
  private readonly kinds = new Map<string, Tally>();

  constructor(private readonly source: string) {}

  add(line: number, remark: string, example?: string): void {
    const tally = this.kinds.get(remark) ?? {
      line,
      example,
      count: 1,
      last: line,
    };
    if (line !== tally.last) tally.count++;
    tally.last = line;
    this.kinds.set(remark, tally);
  }

  all(): string[] {
    return [...this.kinds].map(([remark, { line, example, count }]) => {
      const more = count > 1 ? ` and ${counted(count - 1, 'more row')}` : '';
      return `${this.source}:${line}${example ? ` (${example})` : ''}${more}: ${remark}`;
    });
  }
}

interface Tally {
  line: number;
  example?: string;
  count: number;
  last: number;
}
