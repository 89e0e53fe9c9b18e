/** JSON that a person wrote, or where and why it is not JSON, in words that quote none of it. */
export function readJson(
  text: string,
): { value: unknown } | { problem: string } {
  try {
    return { value: JSON.parse(text) };
  } catch {
    if (!text.trim()) return { problem: 'it is empty' };
    const at = faultOffset(text);
    const lines = text.slice(0, at).split('\n');
    const column = (lines.at(-1)?.length ?? 0) + 1;
    const why = causeOf(text.slice(0, at), text.slice(at));
    return { problem: `line ${lines.length}, column ${column}: ${why}` };
  }
}

/** The parser names no position for some faults, so this finds the longest start that JSON can have. */
function faultOffset(text: string): number {
  let [good, bad] = [0, text.length + 1];
  while (bad - good > 1) {
    const middle = Math.floor((good + bad) / 2);
    if (couldGoOn(text.slice(0, middle))) good = middle;
    else bad = middle;
  }
  return good;
}

function couldGoOn(start: string): boolean {
  try {
    JSON.parse(start);
    return true;
  } catch (error) {
    const fault = /^Unexpected end|JSON at position (\d+)(?: \(.*\))?$/.exec(
      (error as Error).message,
    );
    return fault !== null && Number(fault[1] ?? Infinity) >= start.length;
  }
}

function causeOf(before: string, rest: string): string {
  const last = before.trimEnd().at(-1);
  const next = rest.charAt(0);
  if (!next) return 'it ends too early; close every quote and bracket';
  if (last === ',' && /[\]}]/.test(next))
    return 'a comma stands before the closing bracket; remove it';
  if (before.endsWith('\\')) return 'write a backslash as \\\\';
  if (/['‘’“”„]/.test(next)) return 'text takes straight double quotes';
  if (/[/#]/.test(next)) return 'JSON has no comments';
  if (next < ' ')
    return 'text is not closed, or holds a line break or tab; write those as \\n and \\t';
  if (/\s/.test(next)) return 'this is not an ordinary space; type it again';
  if (/\p{L}/u.test(next)) return 'a name or text needs double quotes';
  return /["[{]/.test(next)
    ? 'a comma or colon is missing, or a second value begins'
    : 'this character does not belong here';
}
