import { sectionsOf, type Prompt, type ShownArtifact } from './prompt';

const QUOTED_LINES = 3;
const QUOTED_CHARACTERS = 400;
/** In a challenge, toward the first hypothesis, the second, the third, and then round again. */
const STANCES = ['supports', 'contradicts', 'neutral'];

interface ScriptedClaim {
  id: string;
  text: string;
  stance?: string;
  requirement_ids: string[];
  citations: { artifact_id: string; quote: string }[];
}

/** Quotes the artifact from its first definition, or else from its first line with anything in it. */
function claimOn(
  { id, path, text }: ShownArtifact,
  requirement_ids: string[],
): ScriptedClaim {
  const lines = text.split('\n');
  const definition = lines.findIndex((line) =>
    /\b(def|class|function|func|fn) \w/.test(line),
  );
  const start =
    definition >= 0
      ? definition
      : Math.max(
          0,
          lines.findIndex((line) => /\w{4}/.test(line)),
        );
  const quote = lines
    .slice(start, start + QUOTED_LINES)
    .join('\n')
    .slice(0, QUOTED_CHARACTERS);
  const subject = /\b(?:def|class|function|func|fn) (\w+)/.exec(quote)?.[1];
  const claim = subject
    ? `\`${subject}\` is defined in \`${path}\`.`
    : `\`${path}\` bears on the question.`;
  return {
    id: 'C1',
    text: claim,
    requirement_ids,
    citations: [{ artifact_id: id, quote }],
  };
}

function answerFrom(prompt: Prompt, drafted: ScriptedClaim[]): object {
  if (drafted.length === 0)
    return { decision: 'blocked', reason: 'No file bears on the question.' };
  const claims = drafted.map((claim, index) => ({
    ...claim,
    id: `C${index + 1}`,
  }));
  const covered = claims.flatMap(({ requirement_ids }) => requirement_ids);
  const steps = claims.map(({ id, text }, index) => ({
    id: `S${index + 1}`,
    action: `Change the code that ${id} describes.`,
    files: /`([^`]+)`[^`]*$/.exec(text)?.slice(1),
    depends_on: index > 0 ? [`S${index}`] : [],
    done_when: 'Its tests pass.',
    risk: 'Callers may rely on the present behaviour.',
    claim_ids: [id],
  }));
  return {
    decision: 'answer',
    answer: claims
      .map(({ id, text }) => `${text.replace(/\.$/, '')} [${id}].`)
      .join(' '),
    claims,
    steps: prompt.system.includes('# The plan') ? steps : [],
    unresolved: prompt.requirement_ids
      .filter((id) => !covered.includes(id))
      .map((requirement_id) => ({
        requirement_id,
        reason: 'No part answered it.',
      })),
  };
}

/** One claim on each thing that the solver read, or else on the best that it was handed. */
export function solution(prompt: Prompt): object {
  const sources =
    prompt.read.length > 0 ? prompt.read : prompt.handed.slice(0, 1);
  const quotable = sources.filter(({ text }) => /\w{4}/.test(text));
  return answerFrom(
    prompt,
    quotable.flatMap((artifact) =>
      prompt.system.includes('# Stances')
        ? prompt.requirement_ids.map((id) => ({
            ...claimOn(artifact, [id]),
            stance: STANCES[(Number(id.slice(1)) - 1) % STANCES.length],
          }))
        : claimOn(artifact, prompt.requirement_ids),
    ),
  );
}

/** The claims of the candidates to correct, or else of the answered parts, with their citations. */
export function synthesis(prompt: Prompt): object {
  const title =
    prompt.candidate_ids.length > 0 ? 'Candidate' : 'An answered part';
  const parts = sectionsOf(prompt.text, title).filter((json) =>
    json.endsWith('}'),
  );
  const claims = parts.flatMap(
    (json) => (JSON.parse(json) as { claims: ScriptedClaim[] }).claims,
  );
  const distinct = new Map(
    claims.map((claim) => [JSON.stringify(claim), claim]),
  );
  return claims.length > 0
    ? answerFrom(prompt, [...distinct.values()])
    : solution(prompt);
}
