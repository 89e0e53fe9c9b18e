import type { ReportView } from '@inquest/contracts';
import { claimCounts } from '@inquest/rules/evidence';
import { Badge } from '../design/badge';
import { Notice } from '../design/notice';
import { ListSection, Section } from '../design/section';
import { ClaimList } from '../evidence/claim-list';
import type { ShownClaim } from '../evidence/context';
import { Evidence } from '../evidence/evidence';
import { QualitySummary } from '../quality/quality-summary';
import { Line } from '../text/line';
import { Prose } from '../text/prose';
import { CopyMarkdown } from './copy-markdown';
import { Plan } from './plan';
import { Requirements } from './requirements';
import { useAcknowledgement } from './use-acknowledgement';
import { useFreshClaims } from './use-fresh-claims';

export function Report({ report }: { report: ReportView }) {
  const { claims, summary, requirements, markdown, as_of, error } =
    useFreshClaims(report);
  useAcknowledgement(report);
  const unresolved = report.unresolved.map(
    ({ requirement_id, reason }) => `${requirement_id}: ${reason}`,
  );

  return (
    <Evidence run_id={report.run_id} claims={claims} as_of={as_of}>
      <article className="card report" aria-label="Report" tabIndex={-1}>
        <div className="findings">
          <header>
            <div className="row">
              <h2>Report</h2>
              {report.analysed && <Tally claims={claims} />}
              {error && <Badge status="unchecked" />}
              <CopyMarkdown text={markdown} />
            </div>
            <p className="muted">
              <Line text={summary} />
            </p>
          </header>
          {error && (
            <Notice tone="warn">
              The quotes cannot be compared with the files now, so they are
              shown as they stood {as_of}. <Line text={error.message} />
            </Notice>
          )}
          {!report.analysed && claims.length > 0 && (
            <Notice tone="warn">
              No model analysed this: these are the passages that match best.
              Start a run with a model for an answer.
            </Notice>
          )}
          {report.quality && <QualitySummary quality={report.quality} />}
          {report.analysed && report.answer && <Prose text={report.answer} />}
          <Plan steps={report.steps} />
          <ListSection title="The critic adds" items={report.critic_notes} />
          <ListSection
            title="Unresolved"
            items={report.analysed ? unresolved : []}
          />
          <ClaimList title={report.analysed ? 'Claims' : 'Passages'} />
        </div>
        <aside>
          <Requirements requirements={requirements} />
          <ListSection title="Assumptions" items={report.assumptions} />
          <ListSection title="Limitations" items={report.limitations} />
          <Section title="What verified means">
            <p className="muted">
              Each quote was copied from its source, and a critic supported the
              claim. That is a record of checks, not a proof. The quotes were
              last compared with the files {as_of}.
            </p>
          </Section>
          {report.phase !== 'answered' && report.analysed && (
            <Section title="To go on with a new budget">
              <pre>inquest plan --continue {report.run_id}</pre>
            </Section>
          )}
        </aside>
      </article>
    </Evidence>
  );
}

const Tally = ({ claims }: { claims: ShownClaim[] }) =>
  claimCounts(claims).map(({ status, label }) => (
    <Badge key={label} status={status} label={label} />
  ));
