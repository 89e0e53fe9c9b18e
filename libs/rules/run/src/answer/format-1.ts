import { looseEnum, Stance, type Artifact } from '@inquest/contracts';
import {
  faultOf,
  Id,
  listOf,
  readReply,
  Sentence,
  type Reading,
  type Replied,
} from '@inquest/rules/attempt';
import { citationOf } from '@inquest/rules/evidence';
import { abridge } from '@inquest/text';
import { z } from 'zod';
import { draftOf } from './draft';
import { findQuote } from './format-1-quote';

/** An answer as the prompts of format 1 asked for it. A job that began under them may still send one. */
const Reply = z.discriminatedUnion('decision', [
  z.object({
    decision: z.literal('answer'),
    answer: Sentence,
    claims: listOf(
      z.object({
        id: Id,
        text: Sentence,
        requirement_ids: listOf(Id),
        citations: listOf(
          z.object({ artifact_id: Sentence, quote: z.string() }),
        ),
        stance: looseEnum(Stance.options).optional().catch(undefined),
      }),
    ),
    steps: listOf(
      z.object({
        id: Id,
        action: Sentence,
        files: listOf(Sentence),
        depends_on: listOf(Id),
        done_when: Sentence,
        risk: Sentence,
        claim_ids: listOf(Id),
      }),
    ),
    assumptions: listOf(Sentence),
    open_points: listOf(Sentence),
    unresolved: listOf(z.object({ requirement_id: Id, reason: Sentence })),
  }),
  z.object({ decision: z.enum(['too_big', 'blocked']), reason: Sentence }),
]);

export const isFormat1 = (text: string): boolean =>
  /^[^{[]{0,200}\{\s*"decision"\s*:\s*"(?:answer|too.big|blocked)"/.test(text);

/** The same answer as an author writes it today. */
export function fromFormat1(
  reply: Replied,
  artifacts: Artifact[],
  requirement_ids: string[],
): Reading<string> {
  const read = readReply(reply, 'decision', Reply);
  if ('fault' in read) return read;
  const said = read.value;
  if (said.decision !== 'answer')
    return {
      value: `${said.decision === 'blocked' ? 'Blocked' : 'Too big'}: ${said.reason}`,
    };
  const faults: string[] = [];
  const claims = said.claims.map((claim) => ({
    ...claim,
    requirement_ids:
      claim.requirement_ids.length > 0
        ? claim.requirement_ids
        : requirement_ids,
    citations: claim.citations.flatMap(({ artifact_id, quote }) => {
      const artifact = artifacts.find(({ id }) => id === artifact_id);
      const [match] = findQuote(artifact?.text ?? '', quote);
      if (!artifact || !match) {
        faults.push(
          `Claim ${claim.id}: the quote "${abridge(quote, 120)}" is in no artifact ${abridge(artifact_id, 80)} that you were shown.`,
        );
        return [];
      }
      const before = artifact.start_line - 1;
      return citationOf(artifact, {
        start_line: before + match.start_line,
        end_line: before + match.end_line,
      });
    }),
  }));
  return faults.length > 0
    ? faultOf(faults)
    : { value: draftOf({ ...said, id: '', claims }) };
}
