import { routeOf, type WebRoute } from '@inquest/contracts';
import { useSyncExternalStore } from 'react';

function subscribe(notify: () => void) {
  addEventListener('hashchange', notify);
  return () => removeEventListener('hashchange', notify);
}

/** Undefined where the address names no page. */
export const useRoute = (): WebRoute | undefined =>
  routeOf(useSyncExternalStore(subscribe, () => location.hash));

export function goTo(fragment: string): void {
  location.hash = fragment;
}
