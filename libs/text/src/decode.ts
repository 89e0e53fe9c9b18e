/** This much of a file, after any NULs that it starts with, tells whether it is binary. */
export const SAMPLE_BYTES = 8192;

/** A byte-order mark is obeyed. Without one, text is UTF-8: no charset is guessed. */
function decoderFor([first, second]: Uint8Array, fatal = false) {
  if (first === 0xff && second === 0xfe)
    return new TextDecoder('utf-16le', { fatal });
  if (first === 0xfe && second === 0xff)
    return new TextDecoder('utf-16be', { fatal });
  return new TextDecoder('utf-8', { fatal });
}

/** What a byte that is not valid becomes. */
export const STRAY_BYTE = '\uFFFD';

export const decodeText = (bytes: Uint8Array): string =>
  decoderFor(bytes).decode(bytes);

/** The same for bytes that arrive in pieces. */
export async function* decodePieces(
  pieces: AsyncIterable<Uint8Array>,
): AsyncGenerator<string> {
  let decoder: ReturnType<typeof decoderFor> | undefined;
  let head: Uint8Array = new Uint8Array();
  for await (const piece of pieces) {
    const bytes = decoder || !head.length ? piece : joined(head, piece);
    if (!decoder && bytes.length < 2) head = bytes;
    else yield (decoder ??= decoderFor(bytes)).decode(bytes, { stream: true });
  }
  yield decoder ? decoder.decode() : decodeText(head);
}

const joined = (a: Uint8Array, b: Uint8Array) => Uint8Array.from([...a, ...b]);

export function hasStrayBytes(bytes: Uint8Array): boolean {
  try {
    decoderFor(bytes, true).decode(bytes);
    return false;
  } catch {
    return true;
  }
}

/** A log that was truncated while open starts with as many NULs as it once had bytes. */
export function afterLeadingNuls(bytes: Uint8Array): Uint8Array {
  let start = 0;
  while (bytes[start] === 0) start++;
  return bytes.subarray(start);
}

/** Those that neither an editor nor a terminal program writes. */
// eslint-disable-next-line no-control-regex
const FOREIGN_CONTROL = /[\x01-\x06\x10-\x19\x1c-\x1f\x7f]/g;

/** PDF and tar can begin with pages of plain text. */
const CONTAINER = /^(?:%PDF-|[^]{257}ustar[ \0])/;

/** NULs alone do not make a text binary. NULs among other control characters do, as does nothing but NULs. */
export function isBinary(bytes: Uint8Array): boolean {
  const sample = afterLeadingNuls(bytes).subarray(0, SAMPLE_BYTES);
  if (sample.length === 0) return bytes.length > 0;
  if (bytes[0] !== 0 && !sample.includes(0))
    return CONTAINER.test(decodeText(sample.subarray(0, 5)));
  const text = decodeText(sample);
  const controls = text.match(FOREIGN_CONTROL)?.length ?? 0;
  return controls > Math.min(4, text.length / 10) || CONTAINER.test(text);
}
