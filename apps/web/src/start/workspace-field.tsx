import { fragmentOf, type WorkspaceView } from '@inquest/contracts';
import { useQuery } from '@tanstack/react-query';
import { Settings2 } from 'lucide-react';
import { useState } from 'react';
import { useGateway } from '../access/gateway';
import { useStored } from '../browser/storage';

const ANOTHER = 'another';

export const locationOf = ({ path, git_url, id }: WorkspaceView): string =>
  path ?? git_url ?? id;

/** A registered workspace, by default the one chosen last, or the address of a new one. */
export function useWorkspaceChoice() {
  const { client } = useGateway();
  const [wanted, setWanted] = useStored('workspace');
  const [address, setAddress] = useState('');
  const list = useQuery({
    queryKey: ['workspaces'],
    queryFn: () => client.workspaces.list({ limit: 500 }),
  });
  const known = list.data?.items ?? [];
  const chosen =
    wanted === ANOTHER
      ? undefined
      : (known.find(({ id }) => id === wanted) ?? known[0]);

  async function resolve(): Promise<string> {
    if (chosen) return chosen.id;
    const typed = address.trim();
    const isRemote = /^\w+:\/\/|^[\w.-]+@/.test(typed);
    const { id } = await client.workspaces.register(
      isRemote ? { git_url: typed } : { path: typed },
    );
    setWanted(id);
    return id;
  }
  return { known, chosen, setWanted, address, setAddress, resolve };
}

export function WorkspaceField(props: {
  choice: ReturnType<typeof useWorkspaceChoice>;
}) {
  const { known, chosen, setWanted, address, setAddress } = props.choice;
  return (
    <div className="row workspace-field">
      {known.length > 0 && (
        <select
          aria-label="Workspace"
          value={chosen?.id ?? ANOTHER}
          onChange={({ target }) => setWanted(target.value)}
        >
          {known.map((workspace) => (
            <option key={workspace.id} value={workspace.id}>
              {locationOf(workspace)}
            </option>
          ))}
          <option value={ANOTHER}>Another folder…</option>
        </select>
      )}
      {chosen ? (
        <a className="button quiet" href={fragmentOf('workspaces', chosen.id)}>
          <Settings2 aria-hidden /> Settings
        </a>
      ) : (
        <input
          aria-label="Folder"
          placeholder="The folder to read, such as /srv/repos/shop, or a git URL"
          required
          value={address}
          onChange={({ target }) => setAddress(target.value)}
        />
      )}
    </div>
  );
}
