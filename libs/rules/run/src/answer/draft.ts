import type { Candidate, Claim } from '@inquest/contracts';
import { placeOf } from '@inquest/rules/evidence';
import { fenced } from '@inquest/text';
import { LINE_START } from './read-answer';
import { LABEL } from './statements';
import { leadingClaimIds, stepLine } from './steps';

const tagOf = ({ stance, requirement_ids }: Claim) =>
  `[${stance ? `${stance} ` : ''}${requirement_ids.join(', ')}]`;

const TAGGED_LABEL = / (\[(?:\w+ )?R\d+(?:, R\d+)*\]) \[C\d+\]/g;

/** A candidate as its author could have written it, each claim followed by its tag and its id. `readAnswer` gives it back. */
export function draftOf(candidate: Candidate): string {
  const { answer, steps, claims, assumptions, open_points, unresolved } =
    candidate;
  const body = [
    answer,
    ...steps.flatMap((step) => [
      `${stepLine(step)} [${leadingClaimIds(step).join(', ')}]`,
      ...(step.details ? [step.details] : []),
    ]),
  ].join('\n\n');
  const placed = new Set<string>();
  // Under format 1, claims and their places stood apart from the prose.
  const label = (claim: Claim) => {
    const places = claim.citations
      .map(placeOf)
      .filter((place) => !body.includes(place));
    placed.add(claim.id);
    return `${places.length > 0 ? ` [${places.join(', ')}]` : ''} ${tagOf(claim)} [${claim.id}]`;
  };
  const tagged = body.replace(LABEL, (_, ids: string) =>
    claims
      .filter(({ id }) => ids.split(/, ?/).includes(id) && !placed.has(id))
      .map(label)
      .join(''),
  );
  return [
    tagged,
    ...claims
      .filter(({ id }) => !placed.has(id))
      .map((claim) => `- ${claim.text}${label(claim)}`),
    ...assumptions.map((text) => `Assumption: ${text}`),
    ...open_points.map((text) => `Open: ${text}`),
    ...unresolved.map(
      ({ requirement_id, reason }) => `Unresolved ${requirement_id}: ${reason}`,
    ),
  ].join('\n');
}

/** The draft for an agent to read. A tag that says nothing new is left out. */
export function showDraft(candidate: Candidate): string {
  let last = `[${candidate.claims[0]?.requirement_ids.join(', ')}]`;
  const draft = draftOf(candidate).replace(
    TAGGED_LABEL,
    (whole, tag: string) => {
      const isNews = tag !== last || !tag.startsWith('[R');
      last = tag;
      return isNews ? whole : whole.replace(` ${tag}`, '');
    },
  );
  return fenced(draft);
}

/** Where a claim stands in a draft: from the end of the one before it, or the start of its line's text, through its id. */
export function spanOf(
  draft: string,
  claim_id: string,
): { from: number; to: number; line_start: number } | undefined {
  const at = draft.indexOf(`[${claim_id}]`);
  if (at < 0) return undefined;
  const line_start = draft.lastIndexOf('\n', at) + 1;
  const before = draft.slice(line_start, at);
  const lead =
    /^.*\[C\d+\] ?/.exec(before)?.[0] ?? LINE_START.exec(before)?.[0] ?? '';
  return {
    from: line_start + lead.length,
    to: at + claim_id.length + 2,
    line_start,
  };
}
