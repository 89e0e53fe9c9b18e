import type { Evidence, HypothesisView, VerdictView } from '@inquest/contracts';
import { placeOf } from '@inquest/rules/evidence';
import { abridge, bullets, codeSpan, counted, inertLine } from '@inquest/text';
import { isAlive } from '../hypotheses';

const MAX_EVIDENCE_IN_PROMPT = 4;
const PROMPT_CHARACTERS = 240;

const VERDICTS: Record<VerdictView['verdict'], string> = {
  supported: 'supported',
  contradicted: 'contradicted',
  mixed: 'evidence both ways',
  no_evidence: 'no evidence found',
};

export const verdictLabel = ({ verdict, provisional }: VerdictView): string =>
  VERDICTS[verdict] + (provisional ? ' (provisional)' : '');

export const evidenceLabel = ({ stance, status }: Evidence): string =>
  (stance === 'supports' ? 'For' : 'Against') +
  (status === 'provisional' ? ' (provisional)' : '');

/** The latest verdict that has evidence, or else the latest. */
export const standingVerdict = ({
  verdicts,
}: Pick<HypothesisView, 'verdicts'>) =>
  verdicts.findLast(({ evidence }) => evidence.length > 0) ?? verdicts.at(-1);

/** For a step's prompt. It is kept short, and what speaks against is cut last. */
export function verdictsPart(
  hypotheses: readonly HypothesisView[],
  refuted_now: readonly string[],
): string[] {
  const brief = (text: string) => abridge(text, PROMPT_CHARACTERS);
  const shown = hypotheses.filter(
    (each) => isAlive(each) || refuted_now.includes(each.id),
  );
  const blocks = shown.flatMap((hypothesis) => {
    const verdict = standingVerdict(hypothesis);
    if (!verdict) return [];
    const lines = verdict.evidence
      .toSorted(
        (a, b) =>
          Number(a.stance === 'supports') - Number(b.stance === 'supports'),
      )
      .slice(0, MAX_EVIDENCE_IN_PROMPT)
      .map((each) =>
        [
          `${evidenceLabel(each)}: ${brief(each.text)}`,
          ...each.citations
            .slice(0, 1)
            .map(
              (cited) => `${placeOf(cited)} ${codeSpan(brief(cited.quote))}`,
            ),
        ].join(' '),
      );
    const more = verdict.evidence.length - lines.length;
    if (more > 0) lines.push(`${counted(more, 'more claim')} not shown.`);
    return `${hypothesis.id}: ${verdictLabel(verdict)}\n${bullets(lines)}`.trim();
  });
  const lead =
    '# Evidence from the code\n\nAgents tested the hypotheses against the files, and each quote was found there. No critic accepted what is marked provisional.';
  return blocks.length > 0 ? [[lead, ...blocks].join('\n\n')] : [];
}

/** For the write-up: a claim with its places, whose lines are quoted further down. */
export const evidenceInShort = ({
  text,
  status,
  citations,
}: Evidence): string =>
  [
    inertLine(text),
    `(${citations.map((cited) => codeSpan(placeOf(cited))).join(', ')})`,
    ...(status === 'provisional' ? ['No critic accepted this.'] : []),
  ].join(' ');

/** For the write-up: Markdown blocks, with every verdict whole. */
export function verdictBlocks(hypotheses: readonly HypothesisView[]): string[] {
  const blocks = hypotheses.flatMap(({ id, verdicts }) =>
    verdicts.flatMap((verdict) => [
      `### ${id}: ${verdictLabel(verdict)}`,
      `From ${codeSpan(verdict.run_id)}.`,
      bullets([
        ...verdict.evidence.map((each) =>
          [
            `${evidenceLabel(each)}: ${inertLine(each.text)}`,
            ...each.citations.map(
              (cited) =>
                `${codeSpan(placeOf(cited))}: ${codeSpan(cited.quote)}`,
            ),
          ].join('\n  - '),
        ),
        ...verdict.gaps.map((gap) => `Unresolved: ${inertLine(gap)}`),
      ]),
    ]),
  );
  return blocks.length > 0 ? ['## Evidence from the code', ...blocks] : [];
}
