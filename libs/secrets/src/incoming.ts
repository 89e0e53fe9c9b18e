import {
  KIB,
  MAX_FILE_BYTES,
  MAX_TEXT_BYTES,
  MIB,
  Refused,
} from '@inquest/contracts';
import { abridge, counted, withoutTerminalCodes } from '@inquest/text';
import { maskSecrets, type Masked } from './mask';

export interface Intake {
  /** The author wants secret-looking values kept. */
  no_mask?: boolean;
}

/** The door: all that is done to a caller's text before it is stored or sent on. */
export function admitText(text: string, { no_mask }: Intake = {}): Masked {
  const plain = withoutTerminalCodes(text);
  return no_mask ? { text: plain, count: 0 } : maskSecrets(plain);
}

/** These name something, and would name something else if changed. Any other string is text. */
const NAMING_FIELD =
  /(?:^|_)(?:ids?|paths?|urls?|models?)$|^(?:continue|continue_from|cursor|ref|since|deliver_to|reply_to|relevant_files)$/;

export const maskWarning = (count: number, place: string): string =>
  `Masked ${counted(count, 'secret-looking value')} in ${place}.`;

export interface Admitted<Input> {
  input: Input;
  /** For the author: what was masked, and where. */
  warnings: string[];
}

/** More than any field may hold, and little enough to mask at one go. */
const MAX_TEXT_LENGTH = 2 * MIB;

/**
 * Takes every text in a JSON value through `admitText`, so that no new field can be forgotten.
 * `pause` is awaited before each, for a server to attend to its other callers.
 */
export async function admitFields<Input>(
  input: Input,
  intake: Intake,
  pause?: () => Promise<void>,
): Promise<Admitted<Input>> {
  const counts = new Map<string, number>();

  async function admitString(value: string, place: string): Promise<string> {
    if (value.length > MAX_TEXT_LENGTH) {
      const message = `There is too much text in ${abridge(place, 200)}. A file may have ${MAX_FILE_BYTES / MIB} MiB, and any other text ${MAX_TEXT_BYTES / KIB} KiB.`;
      throw new Refused({ code: 'too_large', message });
    }
    await pause?.();
    const { text, count } = admitText(value, intake);
    if (count > 0) counts.set(place, count + (counts.get(place) ?? 0));
    return text;
  }

  async function admit(value: unknown, place: string): Promise<unknown> {
    if (typeof value === 'string') return admitString(value, place);
    if (typeof value !== 'object' || value === null) return value;
    const path =
      'path' in value && typeof value.path === 'string' && value.path;
    const entries: [string, unknown][] = Object.entries(value);
    for (const entry of entries) {
      const [field, inner] = entry;
      if (NAMING_FIELD.test(field)) continue;
      const name = Array.isArray(value)
        ? place
        : `the ${field.replaceAll('_', ' ')}`;
      entry[1] = await admit(inner, path || name);
    }
    return Array.isArray(value)
      ? entries.map(([, item]) => item)
      : Object.fromEntries(entries);
  }

  return {
    input: (await admit(input, 'the text')) as Input,
    warnings: [...counts].map(([place, count]) => maskWarning(count, place)),
  };
}
