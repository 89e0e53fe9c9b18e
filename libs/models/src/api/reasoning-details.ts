import { isObject, type JsonObject } from '@inquest/prelude';

/** The field that a stream sends in pieces, for each type of detail that has one. */
const PIECEWISE: Record<string, string> = {
  'reasoning.text': 'text',
  'reasoning.summary': 'summary',
};

/**
 * OpenRouter's `reasoning_details` as they would have come whole, from each chunk's list. A stream
 * numbers every piece 0, so a block ends at its signature or where the type changes.
 */
export function joinDetails(lists: unknown[]): JsonObject[] {
  const chunks = lists.map((list) => [list].flat().filter(isObject));
  if (chunks.length === 1) return chunks.flat();
  const details: JsonObject[] = [];
  for (const piece of chunks.flat()) {
    const last = details.at(-1);
    const field = PIECEWISE[String(piece.type)];
    if (!field || !last || last.type !== piece.type || last.signature) {
      details.push({ ...piece });
      continue;
    }
    const { [field]: more, ...rest } = piece;
    last[field] = [last[field], more].join('');
    for (const [key, value] of Object.entries(rest)) last[key] ||= value;
  }
  return details;
}
