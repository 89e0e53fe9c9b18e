import type { Artifact, Citation, Claim } from '@inquest/contracts';
import { distinctBy } from '@inquest/prelude';
import { placeOf } from '@inquest/rules/evidence';
import type { Statement } from './statements';

export interface Assignment {
  candidate_id: string;
  requirement_ids: string[];
  needs_steps: boolean;
  needs_stances: boolean;
  /** All that may be cited. */
  artifacts: Artifact[];
}

const distinct = (citations: Citation[]) =>
  distinctBy(citations, (citation) => `${placeOf(citation)} ${citation.quote}`);

/** Makes claims of an answer's statements, in order. A requirement's tag holds until the next one. */
export class ClaimList {
  readonly claims: Claim[] = [];
  has_stance = false;
  private requirement_ids: string[];

  constructor(private readonly assignment: Assignment) {
    this.requirement_ids = assignment.requirement_ids;
  }

  follow({ requirement_ids = [] }: Statement): void {
    const known = requirement_ids.filter((id) =>
      this.assignment.requirement_ids.includes(id),
    );
    if (known.length > 0) this.requirement_ids = known;
  }

  /** A citation alone on a line is more evidence for the claim before it, if there is one and it was shown. */
  extendLast({ references }: Statement): boolean {
    const last = this.claims.at(-1);
    if (!last || references.some(({ citations }) => citations.length === 0))
      return false;
    last.citations = distinct([
      ...last.citations,
      ...references.flatMap(({ citations }) => citations),
    ]);
    return true;
  }

  add(statement: Statement): Claim {
    this.follow(statement);
    const { text, references, stance = 'neutral' } = statement;
    const { requirement_ids } = this;
    const citations = distinct(
      references.flatMap((reference) => reference.citations),
    );
    const unread = references
      .filter((reference) => reference.citations.length === 0)
      .map(({ written }) => written);
    // Only evidence bears on a hypothesis, and each piece on one.
    const mayLean = citations.length > 0 && requirement_ids.length === 1;
    this.has_stance ||= statement.stance !== undefined;
    const claim: Claim = {
      id: `C${this.claims.length + 1}`,
      text: text || statement.wording,
      requirement_ids,
      citations,
      ...(unread.length > 0 && {
        objection: `It cites ${unread.join(', ')}, which no agent was shown.`,
      }),
      ...(this.assignment.needs_stances && {
        stance: mayLean ? stance : 'neutral',
      }),
    };
    this.claims.push(claim);
    return claim;
  }
}
