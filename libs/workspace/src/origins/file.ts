import { recheckCitation } from '@inquest/rules/evidence';
import { digestOf } from '../sources/named-text';
import type { Checker } from './checker';

export const file: Checker = {
  async recheck(citation, sources) {
    const text = await sources.at(citation.path).read(citation.path, 1);
    return recheckCitation(citation, {
      lines: text.lines,
      digest: digestOf(text),
    });
  },
};
