import type { Report, ReportClaim } from '@inquest/contracts';
import { counted } from '@inquest/text';
import { labelsIn } from '../answer/statements';
import { ROOT_ID } from '../state';
import { line, listed } from './blocks';

/** The claims that the answer does not hold. Sound ones that an accepted synthesis chose to leave out are only counted. */
export function furtherFindings(
  {
    phase,
    answer,
    steps,
    claims,
  }: Pick<Report, 'phase' | 'answer' | 'steps' | 'claims'>,
  mark: (ids: string[]) => string | undefined,
): string[] {
  const placed = [
    ...labelsIn(answer),
    ...steps.flatMap((step) => step.claim_ids),
  ];
  const isDetail = ({ node_id, status }: ReportClaim) =>
    phase === 'answered' && node_id !== ROOT_ID && status === 'verified';
  const further = claims.filter(({ id }) => !placed.includes(id));
  const details = further.filter(isDetail).length;
  return [
    ...listed(
      'Further findings',
      further
        .filter((claim) => !isDetail(claim))
        .map(({ id, text }) => `${line(text)}${mark([id])}`),
    ),
    ...(details > 0
      ? [
          `*The web view and the JSON have ${counted(details, 'more finding')}.*`,
        ]
      : []),
  ];
}
