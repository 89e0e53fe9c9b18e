import type { Env } from '../provider';

/** Env files leave quotes and line ends in values, and an empty variable is an unset one. */
export const variable = (env: Env, name?: string): string | undefined =>
  (name && env[name]?.trim().replace(/^(["'])(.*)\1$/, '$2')) || undefined;
