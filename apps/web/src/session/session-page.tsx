import { fragmentOf, type ReportView } from '@inquest/contracts';
import { useInfiniteQuery } from '@tanstack/react-query';
import { useState } from 'react';
import { useGateway } from '../access/gateway';
import { Badge } from '../design/badge';
import { Loaded } from '../design/loaded';
import { More, PAGED } from '../design/more';
import { Empty } from '../design/notice';
import { Report } from '../report/report';
import { PageHeader } from '../shell/page-header';
import { Prose } from '../text/prose';

export function SessionPage({ id }: { id: string }) {
  const { client } = useGateway();
  const reports = useInfiniteQuery({
    queryKey: ['reports', id],
    queryFn: ({ pageParam: cursor }) =>
      client.sessions.reports(id, { cursor, limit: 20 }),
    ...PAGED,
    select: ({ pages }) => pages.flatMap(({ items }) => items),
  });
  return (
    <>
      <PageHeader kind="Session" id={id} title="Saved reports" />
      <Loaded query={reports}>
        {(items) =>
          items.length > 0 ? (
            items.map((report) => (
              <SavedReport key={report.id} report={report} />
            ))
          ) : (
            <Empty title="No reports yet">
              A report is saved when a run of this session ends.{' '}
              <a href="#/">The list</a> shows what is under way.
            </Empty>
          )
        }
      </Loaded>
      <More of={reports} />
    </>
  );
}

/** A closed report is not drawn at all, so listing it does not acknowledge it. */
function SavedReport({ report }: { report: ReportView }) {
  const [isOpen, setOpen] = useState(false);
  const [heading = ''] = report.display_text.split('\n', 1);
  return (
    <details
      className="saved-report"
      onToggle={({ currentTarget }) => setOpen(currentTarget.open)}
    >
      <summary className="card">
        <Prose text={heading} />
        {report.delivery !== 'acknowledged' && <Badge status="unread" />}
        <Badge status={report.phase} />
      </summary>
      {isOpen && (
        <div className="stack">
          <Report report={report} />
          <a href={fragmentOf('runs', report.run_id)}>
            See how the run got there
          </a>
        </div>
      )}
    </details>
  );
}
