/** 1,234.5 */
const WITH_POINT =
  /^[+-]?(?:\d*|[1-9]\d{0,2}(?:[,'\u00a0\u202f ]\d{3})+)(?:\.\d+)?(?:e[+-]?\d+)?$/i;
/** 1.234,5 */
const WITH_COMMA =
  /^[+-]?(?:\d*|[1-9]\d{0,2}(?:[.'\u00a0\u202f ]\d{3})+)(?:,\d+)?(?:e[+-]?\d+)?$/i;
const MISSING = /^(?:n\/?a|#n\/a|nan|null|none|-)$/i;

/** How one column writes its numbers. Only all of its cells together can tell. */
export class NumberStyle {
  private may_use_point = true;
  private may_use_comma = true;
  private has_digits = false;
  private has_comma = false;

  see(cell: string): void {
    if (!(this.may_use_point || this.may_use_comma) || MISSING.test(cell))
      return;
    this.may_use_point &&= WITH_POINT.test(cell);
    this.may_use_comma &&= WITH_COMMA.test(cell);
    this.has_digits ||= /\d/.test(cell);
    this.has_comma ||= cell.includes(',');
  }

  /** Every comma could mark decimals as well as thousands. */
  get is_ambiguous(): boolean {
    return this.may_use_point && this.may_use_comma && this.has_comma;
  }

  /** The cell as JavaScript writes numbers, or nothing for a word that stands for no number. */
  plain(cell: string): string {
    const isNumber =
      this.has_digits && (this.may_use_point || this.may_use_comma);
    if (!isNumber || this.is_ambiguous) return cell;
    if (MISSING.test(cell)) return '';
    const digits = this.may_use_point
      ? cell.replace(/^\+|[,'\s]/g, '')
      : cell.replace(/^\+|[.'\s]/g, '').replace(',', '.');
    return digits.replace(/^(-?)\./, '$10.');
  }
}
