import { findAssignments } from './assignments';
import { throughEscapes } from './escapes';
import { ISSUED_TOKENS } from './issued-tokens';
import { IN_PROTOCOLS } from './protocols';

export const MASK = '[MASKED]';
/** No pattern here looks further than this, which a private key may take. */
export const MAX_SECRET_LENGTH = 16_384;

const FINDERS = [...ISSUED_TOKENS, ...IN_PROTOCOLS, findAssignments];

const findSecrets = throughEscapes((text) =>
  FINDERS.flatMap((find) => find(text)),
);

export interface Masked {
  text: string;
  count: number;
}

/** Replaces secret-looking values. Every line keeps its number, and a second pass changes nothing. */
export function maskSecrets(text: string): Masked {
  const spans = findSecrets(text).sort((a, b) => a.start - b.start);
  let [masked, count, done] = ['', 0, 0];
  for (const { start, end, continues } of spans) {
    // Several rules may find one secret.
    if (start >= done) {
      masked += text.slice(done, start) + MASK;
      if (!continues) count++;
    }
    done = Math.max(done, end);
  }
  return { text: masked + text.slice(done), count };
}
