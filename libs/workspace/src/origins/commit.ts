import type { Checker } from './checker';

/** A commit cannot change. */
export const commit: Checker = { recheck: (citation) => citation };
