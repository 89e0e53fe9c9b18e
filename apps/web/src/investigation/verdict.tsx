import { fragmentOf, type VerdictView } from '@inquest/contracts';
import { verdictLabel } from '@inquest/rules/investigation';
import { Badge } from '../design/badge';
import { ListSection } from '../design/section';
import { ClaimList } from '../evidence/claim-list';
import { Evidence } from '../evidence/evidence';
import { sentenceCase } from '../text/words';

/** What one challenge found about one hypothesis. */
export function Verdict(props: { verdict: VerdictView; open: boolean }) {
  const { verdict, open } = props;
  const claims = verdict.evidence.map((each) => ({
    ...each,
    id: each.claim_id,
  }));
  return (
    <details className="aside" open={open}>
      <summary>
        Challenge{' '}
        <Badge
          status={verdict.provisional ? 'provisional' : verdict.verdict}
          label={sentenceCase(verdictLabel(verdict))}
        />
      </summary>
      <Evidence
        run_id={verdict.run_id}
        claims={claims}
        as_of="when the run ended"
      >
        <ClaimList />
      </Evidence>
      <ListSection title="Unresolved" items={verdict.gaps} />
      <a className="link" href={fragmentOf('runs', verdict.run_id)}>
        Open the run
      </a>
    </details>
  );
}
