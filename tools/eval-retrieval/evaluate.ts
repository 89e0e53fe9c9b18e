import { byteLength } from '@inquest/contracts';
import { Workspaces } from '@inquest/workspace';
import { extname, resolve } from 'node:path';
import { wholeFileBm25 } from './baseline';
import type { Question } from './questions';

/** Enough passages to name five files. */
const SEARCH_LIMIT = 50;
/** The passages whose cost is reported. */
export const HANDED_PASSAGES = 8;

export interface Outcome {
  question: Question;
  /** Files, best first. */
  inquest: string[];
  baseline: string[];
  /** By the ledger's estimate, a token to three bytes. */
  tokens: number;
}

export async function evaluate(
  questions: Question[],
  trees: string,
): Promise<Outcome[]> {
  const workspaces = new Workspaces({ roots: [resolve(trees)] });
  const outcomes: Outcome[] = [];
  try {
    for (const commit of new Set(questions.map((each) => each.commit))) {
      const asked = questions.filter((each) => each.commit === commit);
      const path = resolve(trees, commit);
      // The baseline is told the language; inquest ranks every file.
      const baseline = await wholeFileBm25(path, mainExtension(asked));
      for (const question of asked) {
        const { results: passages } = await workspaces.search(
          { id: commit, path },
          question.question,
          SEARCH_LIMIT,
        );
        const handed = passages
          .slice(0, HANDED_PASSAGES)
          .map(({ text }) => text);
        outcomes.push({
          question,
          inquest: [...new Set(passages.map((passage) => passage.path))],
          baseline: baseline(question.question),
          tokens: byteLength(handed.join('')) / 3,
        });
      }
    }
  } finally {
    await workspaces.close();
  }
  return outcomes;
}

/** The extension that most gold files have. */
function mainExtension(questions: Question[]): string {
  const all = questions.flatMap(({ gold_files }) =>
    gold_files.map((path) => extname(path)),
  );
  const count = (extension: string) =>
    all.filter((each) => each === extension).length;
  return all.reduce((a, b) => (count(b) > count(a) ? b : a));
}
