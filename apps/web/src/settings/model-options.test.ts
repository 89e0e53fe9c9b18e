import { describe, expect, it } from '@jest/globals';
import { modelOptions, optionFor } from './model-options';

const catalog = ['ollama:llama3:8b-q4', 'ollama:llama3:8b', 'offline'].map(
  (id) => ({ id, context_tokens: 8192 }),
);
const found = (search) =>
  modelOptions(catalog, search).map(({ model }) => model);

describe('the model list', () => {
  it('matches every word, in any case', () =>
    expect(found(' Q4 llama ')).toEqual(['ollama:llama3:8b-q4']));

  it('puts a whole name first, so that Enter takes it', () =>
    expect(found('ollama:llama3:8b')).toEqual([
      'ollama:llama3:8b',
      'ollama:llama3:8b-q4',
    ]));

  it('offers a whole name that is not listed', () =>
    expect(found('claude:opus')).toEqual(['claude:opus']));

  it.each([
    [{ key: '2', code: 'Digit2' }, undefined],
    [{ key: '2', code: 'Digit2', ctrlKey: true }, 1],
    [{ key: 'é', code: 'Digit2', metaKey: true }, 1],
    [{ key: '²', code: 'Digit2', ctrlKey: true, altKey: true }, undefined],
    [{ key: '0', code: 'Digit0', ctrlKey: true }, undefined],
  ])('takes %j as %s', (key, index) => expect(optionFor(key, 0)).toBe(index));
});
