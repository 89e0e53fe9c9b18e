import { useQuery } from '@tanstack/react-query';
import { Folder } from 'lucide-react';
import { useGateway } from '../access/gateway';
import { Loaded } from '../design/loaded';
import { PageHeader } from '../shell/page-header';
import { locationOf } from '../start/use-workspaces';
import { SettingsForm } from './settings-form';

export function SettingsPage({ id }: { id: string }) {
  const { workspaces } = useGateway().client;
  const query = useQuery({
    queryKey: ['settings', id],
    queryFn: () =>
      Promise.all([
        workspaces.get(id),
        workspaces.config(id),
        workspaces.draft(id),
      ]),
    // The form starts from this once, so it must not be an earlier visit's.
    gcTime: 0,
  });
  return (
    <div className="settings">
      <Loaded query={query}>
        {([workspace, config, draft]) => (
          <>
            <PageHeader kind="Workspace" id={id} title="Settings for new runs">
              <span>
                <Folder aria-hidden /> {locationOf(workspace)}
              </span>
            </PageHeader>
            <SettingsForm id={id} config={config} draft={draft} />
          </>
        )}
      </Loaded>
    </div>
  );
}
