import type { FiringAlert } from '@inquest/contracts';
import { z } from 'zod';
import { FileName, listOf, text } from './settings';

/** `namespace`, or `service=app` where the source calls the alert's `service` label `app`. */
export const narrowBy = (...usual: string[]) =>
  listOf(
    text.regex(/^\w+(?: *= *[\w./-]+)?$/, {
      error: 'must be a label, or ALERT_LABEL=SOURCE_LABEL',
    }),
  ).default(usual);

export const namedQueries = (usual: Record<string, string>) =>
  z.record(FileName, text).default(usual);

/** The labels that narrow a source, under its own names for them. */
export const narrowing = (
  narrow_by: string[],
  alert?: FiringAlert,
): [name: string, value: string][] =>
  narrow_by.flatMap((entry) => {
    const [theirs = '', ours = theirs] = entry.split(/ *= */);
    const value = alert?.labels[theirs];
    return value ? [[ours, value]] : [];
  });

const PLACEHOLDER = /(,\s*)?\$labels\b(\s*,)?/g;

/** Puts the labels in place of each `$labels`, quoted as PromQL and LogQL both read them. */
export function withLabels(
  queries: Record<string, string>,
  labels: [name: string, value: string][],
): Record<string, string> {
  const matchers = labels
    .map(([name, value]) => `${name}=${JSON.stringify(value)}`)
    .join(', ');
  const fill = (_: string, before = '', after = '') =>
    matchers ? before + matchers + after : before && after;
  return Object.fromEntries(
    Object.entries(queries).map(([name, query]) => [
      name,
      query.replace(PLACEHOLDER, fill),
    ]),
  );
}
