import type { Artifact, ReplySchema } from '@inquest/contracts';
import { bestLines, type Excerpt } from './best-lines';
import { placeOf } from './place';
import { weighTerms, type QuestionTerm } from './question-terms';

const MAX_CLAIMS = 5;
const MAX_WORDS = 5;

const list = new Intl.ListFormat('en-GB');

interface Finding extends Excerpt {
  artifact: Artifact;
}

/** Quotes the best passages, and claims only where they are and which words they hold. */
export function candidate(
  { question, requirement_ids }: ReplySchema,
  artifacts: Artifact[],
): object {
  const terms = weighTerms(question, artifacts);
  const findings: Finding[] = [];
  for (const artifact of artifacts) {
    if (findings.length === MAX_CLAIMS) break;
    const excerpt = bestLines(artifact, terms);
    const repeated = findings.some(({ quote }) => quote === excerpt?.quote);
    if (excerpt && !repeated) findings.push({ ...excerpt, artifact });
  }
  if (findings.length === 0) {
    return {
      decision: 'blocked',
      reason:
        'No passage in the workspace matches the question. Try the names that the code uses.',
    };
  }
  return {
    decision: 'answer',
    answer: summary(findings),
    claims: findings.map((finding, index) => ({
      id: `C${index + 1}`,
      text: claim(finding),
      requirement_ids,
      // Only a challenge reads it. A match of words is evidence for nothing.
      stance: 'neutral',
      citations: [{ artifact_id: finding.artifact.id, quote: finding.quote }],
    })),
  };
}

function summary(findings: Finding[]): string {
  const paths = new Set(findings.map(({ artifact }) => code(artifact.path)));
  const passages =
    findings.length === 1
      ? 'The passage that best matches the question is'
      : `The ${findings.length} passages that best match the question are`;
  return `${passages} in ${list.format(paths)}.`;
}

function claim({ artifact, best_index, terms }: Finding): string {
  const place = placeOf(artifact, best_index);
  const subject = !place
    ? code(artifact.path)
    : place.kind === 'section'
      ? `The section ${code(place.name)}`
      : code(place.name);
  return terms.length > 0
    ? `${subject} mentions ${words(terms)}.`
    : `${subject} ranks high for the question.`;
}

function words(terms: QuestionTerm[]): string {
  const all = [...new Set(terms.map(({ word }) => word))];
  // Beside `url_for`, `url` says nothing more.
  const whole = all.filter(
    (word) => !all.some((other) => other !== word && other.includes(word)),
  );
  return list.format(whole.slice(0, MAX_WORDS).map((word) => `“${word}”`));
}

const code = (text: string) => `\`${text.replaceAll('`', '')}\``;
