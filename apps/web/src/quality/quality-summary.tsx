import type { QualityReport } from '@inquest/contracts';
import { counted } from '@inquest/text';
import { Term } from '../design/term';

export function QualitySummary({ quality }: { quality: QualityReport }) {
  const { selected, corrections, open_work, open_issues } = quality;
  const winner = selected
    ? `${selected.id}, by the ${selected.role} (${selected.model}). ${selected.reason}`
    : 'No candidate.';
  const spent = corrections.map(
    ({ kind, node_id, status }) =>
      `${node_id}: a ${kind}, ${status.replace('_', ' ')}.`,
  );
  return (
    <dl className="terms">
      <Term name="Selected" text={winner} />
      <Term name="Corrections" text={spent.join(' ') || 'None was spent.'} />
      <Term
        name="Still open"
        text={`${counted(open_work, 'piece of work', 'pieces of work')}, and ${counted(open_issues, 'issue')} from the critic.`}
      />
    </dl>
  );
}
