import { KIB } from '@inquest/contracts';
import { maskSecrets, MAX_SECRET_LENGTH } from '@inquest/secrets';
import { visibleText } from '@inquest/text';

/** In characters. Far more than one read returns, so a read spans two chunks at most. */
const CHUNK_LENGTH = 256 * KIB;
const MAX_CHUNK_LENGTH = 4 * CHUNK_LENGTH;

/** A file's text as agents may see it. Every line keeps its number. */
export const maskedText = (name: string, text: string): string =>
  maskSecrets(visibleText(name, text).replaceAll('\r\n', '\n')).text;

/** The same for a text of any length. A chunk ends with `\n`, unless its last line goes on in the next. */
export async function* maskedChunks(
  name: string,
  pieces: AsyncIterable<string>,
): AsyncGenerator<string> {
  let held = '';
  let reach = CHUNK_LENGTH;
  for await (const piece of pieces) {
    held += piece;
    while (held.length > reach + MAX_SECRET_LENGTH) {
      const end = held.lastIndexOf('\n', reach) + 1 || reach;
      if (reach < MAX_CHUNK_LENGTH && !canCut(name, held, end)) {
        reach += MAX_SECRET_LENGTH + 1;
        continue;
      }
      yield maskedText(name, held.slice(0, end));
      [held, reach] = [held.slice(end), CHUNK_LENGTH];
    }
  }
  if (held) yield maskedText(name, held.endsWith('\n') ? held : `${held}\n`);
}

/** A secret or a terminal code is only recognised whole, so a cut must change nothing on either side. */
function canCut(name: string, text: string, at: number): boolean {
  const before = text.slice(Math.max(0, at - MAX_SECRET_LENGTH), at);
  const after = text.slice(at, at + MAX_SECRET_LENGTH);
  if (before.endsWith('\n') && !before.includes('-----BEGIN')) return true;
  return (
    !/^\p{Cs}/u.test(after) &&
    maskedText(name, before) + maskedText(name, after) ===
      maskedText(name, before + after)
  );
}
