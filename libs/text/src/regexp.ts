/** A pattern for exactly this text. It is valid in JavaScript, PostgreSQL, ripgrep and git. */
export const escapeRegExp = (text: string): string =>
  text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
