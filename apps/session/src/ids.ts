import { randomUUID } from 'node:crypto';
import { v5 } from 'uuid';

const NAMESPACE = '6f1d4a52-8c0e-4b7a-9d35-2e9b7c41a8f0';

/** The same seed always gives the same id, so a repeated command names what the first one made. */
export const newId = (prefix: string, seed?: string): string =>
  `${prefix}-${seed === undefined ? randomUUID() : v5(Buffer.from(`${prefix} ${seed}`), NAMESPACE)}`;
