import { digestOf, linesOf } from '../sources/named-text';
import type { Checker } from './checker';

/** A copy never changes, but a later run may have another under its name. Only the cited lines are read. */
export const snapshot: Checker = {
  async recheck(citation, sources) {
    const { path, start_line, end_line, quote } = citation;
    const part = await sources.at(path).read(path, start_line);
    const holds =
      digestOf(part) === citation.digest ||
      linesOf(part, start_line, end_line).join('\n').trim() === quote.trim();
    return { ...citation, status: holds ? 'current' : 'stale' };
  },
};
