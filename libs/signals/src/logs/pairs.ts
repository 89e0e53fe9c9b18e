import type { Fields } from '../rows';

/** Just after a `=`: its name, which is read backward, and its value. */
const PAIR =
  /(?<=(?:^|\s)([A-Za-z_@][\w.-]*)=)(?:"([^"\\]*(?:\\.[^"\\]*)*)"|([^\s,;]+))/y;

/** Each `name=value` in a text. Only the places with a `=` are tried, and not every word. */
export function pairsIn(text: string): Fields {
  const fields: Fields = new Map();
  for (let at = text.indexOf('='); at >= 0;) {
    PAIR.lastIndex = at + 1;
    const pair = PAIR.exec(text);
    const value = pair?.[3] ?? pair?.[2]?.replace(/\\(["\\])/g, '$1');
    if (pair?.[1] && value) fields.set(pair[1], value);
    at = text.indexOf('=', pair ? PAIR.lastIndex : at + 1);
  }
  return fields;
}
