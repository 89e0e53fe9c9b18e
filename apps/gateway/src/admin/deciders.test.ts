import * as contracts from '@inquest/contracts';
import { expect, it } from '@jest/globals';
import { STREAMS } from './deciders';

it('knows every kind of stream, so that none is left out of an audit, a rebuild or an import', () => {
  const kinds = (streams) => streams.map(({ kind }) => kind).sort();
  const defined = Object.values(contracts).filter((value) => value?.scopeOf);
  expect(kinds(STREAMS)).toEqual(kinds(defined));
});
