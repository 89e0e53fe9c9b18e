import { fragmentOf, type RunView } from '@inquest/contracts';
import { useQuery } from '@tanstack/react-query';
import { ArrowDown, Cpu, Files, Folder, GitFork } from 'lucide-react';
import { useGateway } from '../access/gateway';
import { Badge } from '../design/badge';
import { PageHeader } from '../shell/page-header';
import { locationOf, shortNameOf } from '../start/use-workspaces';
import { ConstraintButton } from './steering/constraint';
import { Controls } from './steering/controls';

interface Props {
  /** What is shown, which in a replay is older than `latest`, or missing. */
  run?: RunView;
  latest: RunView;
}

export function RunHeader({ run, latest }: Props) {
  const { client, can_write } = useGateway();
  const { data: workspace } = useQuery({
    queryKey: ['workspace', latest.workspace_id],
    queryFn: () => client.workspaces.get(latest.workspace_id),
  });
  const actions = (
    <div className="row">
      {can_write && <ConstraintButton run={latest} />}
      {latest.report ? (
        <button
          className="button primary"
          disabled={!run?.report}
          onClick={showReport}
        >
          Read the report <ArrowDown aria-hidden />
        </button>
      ) : (
        can_write && <Controls run={latest} />
      )}
    </div>
  );

  return (
    <PageHeader
      kind="Run"
      id={latest.id}
      title={latest.problem}
      actions={actions}
    >
      <span role="status" aria-label="Phase">
        {run && <Badge status={run.phase} />}
      </span>
      {latest.mode === 'quality' && <Badge status="quality_mode" />}
      {run && (
        <span>
          <Cpu aria-hidden />{' '}
          {[...new Set(Object.values(run.models))].join(', ')}
        </span>
      )}
      <a
        href={fragmentOf('workspaces', latest.workspace_id)}
        title={workspace && locationOf(workspace)}
      >
        <Folder aria-hidden />{' '}
        {workspace ? shortNameOf(workspace) : 'Workspace'}
      </a>
      <a href={fragmentOf('sessions', latest.session_id)}>
        <Files aria-hidden /> Session’s reports
      </a>
      <RunLink id={latest.continue_from} label="Continues an earlier run" />
      <RunLink id={latest.follow_up_to} label="Follows up on an earlier run" />
      <RunLink id={run?.next_run_id} label="Restarted as another run" />
    </PageHeader>
  );
}

const RunLink = ({ id, label }: { id?: string | null; label: string }) =>
  id && (
    <a href={fragmentOf('runs', id)}>
      <GitFork aria-hidden /> {label}
    </a>
  );

function showReport() {
  const report = document.querySelector<HTMLElement>('.report');
  report?.focus({ preventScroll: true });
  report?.scrollIntoView();
}
