/** A heading, a table's rule, or a lead-in: with no citation, these assert nothing. */
const LAYOUT = /^\s*#|^[\s|:*_-]*$|:\**$|^\s*\*\*[^*.]{1,60}\*\*$/;
const TABLE_RULE = /^[\s:|]*-[\s:|-]*$/;
const FENCE = /^\s*(?:```|~~~)/;

/**
 * Tells which uncited wording on a line of this text is no claim. The line above a code block
 * is always a claim, since a critic and an amendment reach the code by its id.
 */
export function layoutIn(
  text: string,
): (line: string, wording: string) => boolean {
  const lines = text.split('\n').filter((line) => line.trim());
  const above = (isBelow: (next: string, line: string) => boolean) =>
    new Set(
      lines.filter((line, index) => isBelow(lines[index + 1] ?? '', line)),
    );
  const headers = above(
    (next, line) => line.includes('|') && TABLE_RULE.test(next),
  );
  const captions = above(
    (next, line) => FENCE.test(next) && /\p{L}/u.test(line),
  );
  return (line, wording) =>
    !captions.has(line) && (headers.has(line) || LAYOUT.test(wording));
}
