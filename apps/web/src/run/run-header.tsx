import { fragmentOf, type RunView } from '@inquest/contracts';
import { useQuery } from '@tanstack/react-query';
import { ArrowDown, Cpu, Files, Folder, GitFork } from 'lucide-react';
import { useGateway } from '../access/gateway';
import { Badge } from '../design/badge';
import { locationOf } from '../start/workspace-field';
import { PageHeader } from '../shell/page-header';
import { Controls } from './steering/controls';

/** `run` is what is shown, which in a replay is older than `latest`. */
export function RunHeader({ run, latest }: { run: RunView; latest: RunView }) {
  const { client, can_write } = useGateway();
  const workspace = useQuery({
    queryKey: ['workspace', run.workspace_id],
    queryFn: () => client.workspaces.get(run.workspace_id),
  });
  const folder = workspace.data && locationOf(workspace.data);
  const actions = latest.report ? (
    <button
      className="button primary"
      disabled={!run.report}
      onClick={showReport}
    >
      Read the report <ArrowDown aria-hidden />
    </button>
  ) : (
    can_write && <Controls run={latest} />
  );

  return (
    <PageHeader kind="Run" id={run.id} title={run.problem} actions={actions}>
      <span role="status" aria-label="Phase">
        <Badge status={run.phase} />
      </span>
      {run.mode === 'quality' && <Badge status="quality_mode" />}
      <span>
        <Cpu aria-hidden /> {[...new Set(Object.values(run.models))].join(', ')}
      </span>
      <a href={fragmentOf('workspaces', run.workspace_id)} title={folder}>
        <Folder aria-hidden /> {folder?.split('/').at(-1) ?? 'Workspace'}
      </a>
      <a href={fragmentOf('sessions', run.session_id)}>
        <Files aria-hidden /> Session’s reports
      </a>
      <RunLink id={run.continue_from} label="Continues an earlier run" />
      <RunLink id={run.next_run_id} label="Restarted as another run" />
    </PageHeader>
  );
}

const RunLink = ({ id, label }: { id: string | null; label: string }) =>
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
