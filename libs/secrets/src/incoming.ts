import { counted, withoutTerminalCodes } from '@inquest/text';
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

/** Takes every text in a JSON value through `admitText`, so that no new field can be forgotten. */
export function admitFields<Input>(
  input: Input,
  intake?: Intake,
): Admitted<Input> {
  const counts = new Map<string, number>();

  function admit(value: unknown, place: string): unknown {
    if (typeof value === 'string') {
      const { text, count } = admitText(value, intake);
      if (count > 0) counts.set(place, count + (counts.get(place) ?? 0));
      return text;
    }
    if (typeof value !== 'object' || value === null) return value;
    if (Array.isArray(value)) return value.map((item) => admit(item, place));
    const path =
      'path' in value && typeof value.path === 'string' && value.path;
    return Object.fromEntries(
      Object.entries(value).map(([field, inner]) => [
        field,
        NAMING_FIELD.test(field)
          ? inner
          : admit(inner, path || `the ${field.replaceAll('_', ' ')}`),
      ]),
    );
  }

  return {
    input: admit(input, 'the text') as Input,
    warnings: [...counts].map(([place, count]) => maskWarning(count, place)),
  };
}
