import type { Citation } from '@inquest/contracts';
import type { Sources } from '../sources/sources';

/** How one kind of origin is checked again. */
export interface Checker {
  /** Too slow for every review: it is left to `verify`. */
  is_slow?: boolean;
  /** The citation as it stands now. A `Misuse` means that it is stale. */
  recheck(citation: Citation, sources: Sources): Promise<Citation> | Citation;
}
