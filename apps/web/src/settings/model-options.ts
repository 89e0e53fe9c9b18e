import type { CatalogModel } from '@inquest/contracts';
import { thousands } from '@inquest/text';

export interface ModelOption {
  model?: string;
  label: string;
  note?: string;
}

/** The models that hold every word searched for. A whole name that is not listed is offered too. */
export function modelOptions(
  catalog: CatalogModel[],
  search: string,
  unset?: string,
): ModelOption[] {
  const typed = search.trim();
  const words = typed.toLowerCase().split(/\s+/);
  const listed = catalog
    .filter(({ id }) => words.every((word) => id.toLowerCase().includes(word)))
    .sort((a, b) => Number(b.id === typed) - Number(a.id === typed))
    .map(({ id, context_tokens }) => ({
      model: id,
      label: id,
      note: `${thousands(context_tokens)} tokens`,
    }));
  if (!typed && unset) return [{ label: unset }, ...listed];
  if (!/^[\w-]+:\S+$/.test(typed) || listed[0]?.model === typed) return listed;
  return [...listed, { model: typed, label: typed, note: 'not listed' }];
}

type Key = Pick<
  KeyboardEvent,
  'key' | 'code' | 'ctrlKey' | 'metaKey' | 'altKey'
>;

/** The option that a key picks. Undefined for all that is typing, AltGr with a digit included. */
export function optionFor(event: Key, picked: number): number | undefined {
  if (event.key === 'ArrowDown') return picked + 1;
  if (event.key === 'ArrowUp') return picked - 1;
  // By position, since some layouts need Shift for a digit.
  const digit = /^(?:Digit|Numpad)([1-9])$/.exec(event.code)?.[1];
  const isChord = (event.ctrlKey || event.metaKey) && !event.altKey;
  return digit && isChord ? Number(digit) - 1 : undefined;
}
