import { routeOf, type WebRoute } from '@inquest/contracts';
import { useSyncExternalStore } from 'react';

function subscribe(notify: () => void) {
  addEventListener('hashchange', notify);
  return () => removeEventListener('hashchange', notify);
}

const useFragment = () => useSyncExternalStore(subscribe, () => location.hash);

/** Undefined where the address names no page. */
export const useRoute = (): WebRoute | undefined => routeOf(useFragment());

export function goTo(fragment: string): void {
  location.hash = fragment;
}

/** A value in the address, so that Back, a reload and a copied link all keep it. */
export function useParameter(name: string) {
  const [place = '', query] = useFragment().split('?');
  const parameters = new URLSearchParams(query);
  function set(value = '') {
    if (value) parameters.set(name, value);
    else parameters.delete(name);
    const rest = parameters.size > 0 ? `?${parameters.toString()}` : '';
    history.replaceState(null, '', (place || '#/') + rest);
    dispatchEvent(new Event('hashchange'));
  }
  return [parameters.get(name) ?? '', set] as const;
}
