/** Accents and vowel points, which people type or leave out as they like. */
const OPTIONAL_MARKS =
  /(?<=[\p{sc=Latin}\p{sc=Greek}\p{sc=Cyrillic}\p{sc=Arabic}\p{sc=Hebrew}])\p{Mn}+/gu;

/** One spelling for composed and decomposed letters, full and half widths, and words with and without accents. */
export const foldSpelling = (word: string): string =>
  word.normalize('NFKD').replace(OPTIONAL_MARKS, '').normalize('NFC');

/** The locale is fixed, so that every machine makes the same terms. */
let segmenter: Intl.Segmenter | undefined;

const IS_SYLLABIC = /[\p{sc=Han}\p{sc=Hangul}\p{scx=Katakana}\p{sc=Hiragana}]/u;
const IS_PARTICLE = /^\p{sc=Hiragana}$/u;

/**
 * The terms of a run of letters that are not Latin: its words, and the short pieces of each. The
 * pieces stand in for a stemmer, so that `결제를` meets `결제는` and `ошибки` meets `ошибка`.
 */
export function termsOfScript(letters: string): string[] {
  segmenter ??= new Intl.Segmenter('en', { granularity: 'word' });
  const terms: string[] = [];
  for (const { segment: word } of segmenter.segment(letters)) {
    if (IS_PARTICLE.test(word)) continue;
    terms.push(word, ...piecesOf(word, IS_SYLLABIC.test(word) ? 2 : 3));
    // A dictionary may divide a question and a text differently, and a Chinese character has a meaning of its own.
    if (word.length > 1) terms.push(...(word.match(/\p{sc=Han}/gu) ?? []));
  }
  return terms;
}

function piecesOf(word: string, size: number): string[] {
  const letters = [...word];
  if (letters.length <= size) return [];
  return letters
    .slice(size - 1)
    .map((_, at) => letters.slice(at, at + size).join(''));
}
