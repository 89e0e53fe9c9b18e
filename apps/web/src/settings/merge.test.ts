import { describe, expect, it } from '@jest/globals';
import { merge } from './merge';

const base = { model: 'a', models: { critic: 'c' }, mode: 'quality' };

describe('merging two edits', () => {
  it('keeps what either side set or unset', () =>
    expect(
      merge(
        base,
        { ...base, mode: undefined, limits: { max_jobs: 9 } },
        { model: 'b', mode: 'quality', limits: { max_agents: 2 } },
      ).settings,
    ).toEqual({
      model: 'b',
      models: {},
      limits: { max_jobs: 9, max_agents: 2 },
    }));

  it('names both values of a setting that both changed', () =>
    expect(
      merge(base, { ...base, model: 'm' }, { ...base, model: 't' }),
    ).toEqual({
      settings: { ...base, model: 'm' },
      differences: [{ name: 'model', mine: 'm', theirs: 't' }],
    }));
});
