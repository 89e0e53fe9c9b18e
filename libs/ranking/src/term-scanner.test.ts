import { expect, it } from '@jest/globals';
import fc from 'fast-check';
import { feature } from './feature';
import { scanTerms } from './term-scanner';
import { splitTerms } from './terms';

it('finds in a line the terms that a query with that text has', () => {
  const piece = fc.oneof(
    fc.constantFrom('maxRetries', 'HTTP', '_', '2', ' ', '.', '—', 'é', '在庫'),
    fc.string({ unit: 'grapheme', maxLength: 3 }),
  );
  fc.assert(
    fc.property(fc.array(piece), (pieces) => {
      const line = pieces.join('');
      const found = [];
      scanTerms(line, found);
      expect(found).toEqual(splitTerms(line).map(feature.term));
    }),
    { seed: 1, numRuns: 500 },
  );
});
