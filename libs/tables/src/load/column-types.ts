const DAY = String.raw`\d{4}-(?:0[1-9]|1[0-2])-(?:0[1-9]|[12]\d|3[01])`;
/** No leading zero, which a number would lose, and no more digits than BIGINT holds. */
const INTEGER = String.raw`-?(?:0|[1-9]\d{0,17}|[1-8]\d{18})`;

/** The narrower before the wider. */
const TYPES = Object.entries({
  BIGINT: INTEGER,
  DOUBLE: String.raw`${INTEGER}(?:\.\d+)?(?:e[+-]?\d\d?)?`,
  BOOLEAN: 'true|false',
  DATE: DAY,
  TIMESTAMPTZ: String.raw`${DAY}(?:T\d\d:\d\d:\d\d(?:\.\d+)?(?:Z|[+-]\d\d:\d\d))?`,
}).map(([name, pattern]) => ({
  name,
  pattern: new RegExp(`^(?:${pattern})$`, 'i'),
}));

/** The narrowest type that holds every value of a column. */
export class ColumnType {
  private fitting = TYPES;
  private is_empty = true;

  see(value: string): void {
    this.is_empty = false;
    for (const { pattern } of this.fitting)
      if (!pattern.test(value)) {
        this.fitting = this.fitting.filter((type) => type.pattern.test(value));
        return;
      }
  }

  get name(): string {
    return (!this.is_empty && this.fitting[0]?.name) || 'VARCHAR';
  }
}
