import { present } from '@inquest/prelude';
import { lineRange } from '@inquest/text';
import { sectionsOf, type Prompt, type ShownArtifact } from './prompt';

const QUOTED_LINES = 3;
/** In a challenge, toward the first hypothesis, the second, the third, and then round again. */
const STANCES = ['supports', 'contradicts', 'neutral'];

/** Cites the artifact from its first definition, or else from its first line with anything in it. */
function statementOn(
  { path, text, start_line, end_line }: ShownArtifact,
  tag = '',
): string {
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
  const subject = /\b(?:def|class|function|func|fn) (\w+)/.exec(
    lines[start] ?? '',
  )?.[1];
  const claim = subject
    ? `\`${subject}\` is defined in \`${path}\``
    : `\`${path}\` bears on the question`;
  const first = start_line + start;
  return `${claim} [${path}:${first}-${Math.min(end_line, first + QUOTED_LINES - 1)}]${tag}.`;
}

function answerFrom(
  prompt: Prompt,
  statements: string[],
  places: string[],
): string {
  if (statements.length === 0) return 'Blocked: No file bears on the question.';
  const steps = places.map(
    (place, index) =>
      `Step ${index + 1}: Change this code [${place}]\nKeep its name [${place}].\nDone when: Its tests pass.\nRisk: Callers may rely on the present behaviour.${index > 0 ? `\nAfter: ${index}` : ''}`,
  );
  const needsSteps = prompt.system.includes('The problem asks for a plan');
  return [...statements, ...(needsSteps ? steps : [])].join('\n\n');
}

/** One claim on each thing that the solver read, or else on the best that it was handed. */
export function solution(prompt: Prompt): string {
  const sources =
    prompt.read.length > 0 ? prompt.read : prompt.handed.slice(0, 1);
  const quotable = sources.filter(({ text }) => /\w{4}/.test(text));
  const tags = prompt.system.includes('# Stances')
    ? prompt.requirement_ids.map(
        (id) =>
          ` [${STANCES[(Number(id.slice(1)) - 1) % STANCES.length]} ${id}]`,
      )
    : [''];
  const statements = quotable.flatMap((artifact) =>
    tags.map((tag) => statementOn(artifact, tag)),
  );
  return answerFrom(prompt, statements, quotable.map(lineRange));
}

const placesIn = (draft: string) =>
  draft.match(/(?<=\(`)[^`]+:[\d-]+(?=`)/g) ?? [];

/** The candidates to correct once more, or else the answered parts by reference. */
export function synthesis(prompt: Prompt): string {
  const drafts = sectionsOf(prompt.text, 'Candidate');
  if (drafts.length > 0) return present(drafts[0], 'a draft');
  const parts = prompt.text.match(/(?<=^# An answered part: )N\d+/gm) ?? [];
  const places = sectionsOf(prompt.text, 'An answered part').flatMap(placesIn);
  return parts.length > 0
    ? answerFrom(
        prompt,
        parts.map((id) => `{${id}}`),
        places,
      )
    : solution(prompt);
}

/** Words the first disputed claim anew, on the first lines that the answer cites. */
export function amendment({ text }: Prompt): string {
  const claim_id = /^# Objections\n\n- (C\d+):/m.exec(text)?.[1] ?? 'C1';
  const [place] = sectionsOf(text, 'Your answer').flatMap(placesIn);
  return `${claim_id}: This is the amended claim [${place}].`;
}
