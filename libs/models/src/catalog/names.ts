import type { Connection } from '../provider';
import { nearest } from './nearest';

export function splitName(name: string): { connection: string; model: string } {
  const [connection = '', ...model] = name.split(':');
  return { connection: connection.trim(), model: model.join(':').trim() };
}

export const joinName = (connection: string, model: string): string =>
  model ? `${connection}:${model}` : connection;

/** A model's name ends up in a URL's path or a program's arguments, and must stay a name there. */
export const isModelName = (model: string): boolean =>
  model.length <= 200 && !/^-|\.\.|[\s\p{C}?#%]/u.test(model);

/** Providers list dated or tagged ids, and also answer to the alias without that. */
export function sameModel(listed: string, named: string): boolean {
  const alias = named.replace(/-(latest|0)$/, '');
  return listed === named || listed.replace(/(:latest|-\d{8})$/, '') === alias;
}

/** What was probably meant by a name that starts with no connection. */
export function likelyName(
  typed: string,
  connections: Connection[],
): string | undefined {
  const names = connections.map(({ name }) => name);
  const declared = connections.find(({ models }) => models.has(typed));
  if (declared) return joinName(declared.name, typed);

  const [, head = '', model = ''] = /^([^:/ ]*)[:/ ]*(.*)$/.exec(typed) ?? [];
  // Only after the patterns, or `llama3:8b` would be a slip for `ollama:8b`.
  const known = connections.find(({ provider }) =>
    provider.model_pattern?.test(typed),
  );
  if (known && !names.includes(head)) return joinName(known.name, typed);
  const meant = nearest(head, names);
  if (meant) return joinName(meant, model);
  return /^[^:]+:[\d.]+b\b/i.test(typed) ? `ollama:${typed}` : undefined;
}
