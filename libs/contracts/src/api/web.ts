const WEB_PAGES = ['runs', 'investigations', 'sessions', 'workspaces'] as const;
export type WebPage = (typeof WEB_PAGES)[number];

export type WebRoute = { page: 'home' } | { page: WebPage; id: string };

/** A place in the web view. It is a fragment, so a link holds under any prefix that a proxy adds. */
export const fragmentOf = (page: WebPage, id: string): string =>
  `#/${page}/${encodeURIComponent(id)}`;

/** The inverse of `fragmentOf`. Undefined where the fragment names no page. */
export function routeOf(fragment: string): WebRoute | undefined {
  const [, name, id] = /^#?\/?([^/?]*)\/?([^/?]*)/.exec(fragment) ?? [];
  if (!name) return { page: 'home' };
  const page = WEB_PAGES.find((known) => known === name);
  try {
    return page && id ? { page, id: decodeURIComponent(id) } : undefined;
  } catch {
    // A link that was cut off inside an escape.
    return undefined;
  }
}
