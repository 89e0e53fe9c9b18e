export const literal = (text: string): string =>
  `'${text.replaceAll("'", "''").replaceAll('\0', "' || chr(0) || '")}'`;

export const identifier = (name: string): string =>
  `"${name.replaceAll('"', '""').replaceAll('\0', '')}"`;
