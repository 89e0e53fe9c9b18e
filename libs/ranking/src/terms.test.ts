import { describe, expect, it } from '@jest/globals';
import { splitTerms } from './terms';

describe('splitTerms', () => {
  it('gives every spelling of a name the same terms', () => {
    const terms = ['max', 'retri', 'maxretri'];
    for (const name of ['maxRetries', 'max_retries', 'MAX_RETRIES'])
      expect(splitTerms(name)).toEqual(terms);
  });

  it('splits acronyms from the words around them', () => {
    expect(splitTerms('parseHTTPHeader').slice(0, 3)).toEqual(
      splitTerms('parse HTTP header'),
    );
    expect(splitTerms('URLs')).toEqual(['url']);
  });

  it('stems, and drops stop words', () => {
    expect(splitTerms('How are the sessions signed?')).toEqual(
      splitTerms('session signing'),
    );
  });

  it('keeps words of other scripts', () => {
    expect(splitTerms('größe ошибка')).toHaveLength(2);
    expect(splitTerms('用户登录失败')).toEqual(
      expect.arrayContaining(['登', '录']),
    );
  });
});
