/** A receiver that decodes these could be led out of the allowed path. */
const HIDDEN_SEPARATOR = /%2f|%5c|%25|;/i;

/** Whether the URL has an entry's scheme, host and port, and lies at or below its path. */
export function isAllowed(url: URL, allowed: readonly URL[]): boolean {
  return allowed.some(({ origin, pathname }) => {
    if (url.origin !== origin) return false;
    const folder = pathname.replace(/\/?$/, '/');
    if (folder === '/') return true;
    return (
      `${url.pathname}/`.startsWith(folder) &&
      !HIDDEN_SEPARATOR.test(url.pathname.slice(folder.length))
    );
  });
}
