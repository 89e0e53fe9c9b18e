import { useSyncExternalStore } from 'react';

const PREFIX = 'inquest.';

const stored = (name: string): string =>
  localStorage.getItem(PREFIX + name) ?? '';

export const storedJson = <Value>(name: string): Value | undefined =>
  parsed(stored(name));

const parsed = <Value>(text: string) =>
  text ? (JSON.parse(text) as Value) : undefined;

export function store(name: string, text: string): void {
  if (text) localStorage.setItem(PREFIX + name, text);
  else localStorage.removeItem(PREFIX + name);
  // The browser tells only the other tabs.
  dispatchEvent(new Event('storage'));
}

export function forgetAll(): void {
  for (const key of Object.keys(localStorage)) {
    if (key.startsWith(PREFIX)) store(key.slice(PREFIX.length), '');
  }
}

function subscribe(notify: () => void) {
  addEventListener('storage', notify);
  return () => removeEventListener('storage', notify);
}

/** A text that survives a reload, and is the same in every tab. */
export function useStored(name: string) {
  const text = useSyncExternalStore(subscribe, () => stored(name));
  return [text, (next: string) => store(name, next)] as const;
}

/** As `useStored`, for a value. Undefined is none. */
export function useStoredJson<Value>(name: string) {
  const [text, setText] = useStored(name);
  const setValue = (next?: Value) => setText(next ? JSON.stringify(next) : '');
  return [parsed<Value>(text), setValue] as const;
}
