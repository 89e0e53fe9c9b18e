import { MAX_JSON_DEPTH, MAX_JSON_VALUES } from './input-limits';

/**
 * What is wrong with JSON that would cost too much to parse and check, found in one pass over its
 * text. Whether it is JSON at all is left to the parser.
 */
export function jsonShapeFault(
  text: string,
  max_values = MAX_JSON_VALUES,
): string | undefined {
  let [depth, values] = [0, 1];
  for (let at = 0; at < text.length; at++) {
    const character = text[at];
    if (character === '"') {
      for (at++; at < text.length && text[at] !== '"'; at++)
        if (text[at] === '\\') at++;
    } else if (character === ']' || character === '}') depth--;
    else if (character === ',' && ++values > max_values)
      return `JSON may hold at most ${max_values} values.`;
    else if (character === '[' || character === '{') {
      if (++depth > MAX_JSON_DEPTH)
        return `JSON may nest at most ${MAX_JSON_DEPTH} levels deep.`;
      values++;
    }
  }
  return undefined;
}
