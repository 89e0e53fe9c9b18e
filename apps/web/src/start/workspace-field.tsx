import { fragmentOf } from '@inquest/contracts';
import { useMutation } from '@tanstack/react-query';
import { Settings2 } from 'lucide-react';
import type { Change } from '../access/use-unsent';
import { goTo } from '../browser/route';
import { Fault } from '../design/notice';
import {
  locationOf,
  useWorkspaceOpener,
  useWorkspaces,
} from './use-workspaces';

const ANOTHER = 'another';

export interface WorkspaceFields {
  /** An id, or `ANOTHER`. */
  workspace: string;
  folder: string;
}

/** A registered workspace, or the address of a new one. Among several, it never guesses. */
export function useWorkspaceChoice(
  { workspace, folder = '' }: Partial<WorkspaceFields>,
  change: Change<WorkspaceFields>,
  usual_id: string | undefined,
) {
  const open = useWorkspaceOpener();
  const list = useWorkspaces();
  const known = list.data ?? [];
  const only = known.length === 1 ? known[0] : undefined;
  const wanted = workspace ?? usual_id ?? only?.id;
  const chosen = known.find(({ id }) => id === wanted);
  const is_typed = wanted === ANOTHER || list.data?.length === 0;

  async function resolve(): Promise<string> {
    if (!is_typed && chosen) return chosen.id;
    const typed = folder.trim();
    if (!is_typed || !typed) throw new Error('Say which folder to read.');
    return open(typed);
  }
  return { list, known, chosen, is_typed, folder, change, resolve };
}

export function WorkspaceField(props: {
  choice: ReturnType<typeof useWorkspaceChoice>;
}) {
  const { list, known, chosen, is_typed, folder, change, resolve } =
    props.choice;
  // A new folder has no page until it is registered, so this cannot be a plain link.
  const openSettings = useMutation({
    mutationFn: resolve,
    onSuccess: (id) => goTo(fragmentOf('workspaces', id)),
  });
  return (
    <>
      <div className="row workspace-field">
        {list.data?.length !== 0 && (
          <select
            aria-label="Workspace"
            required
            value={is_typed ? ANOTHER : (chosen?.id ?? '')}
            onChange={({ target }) => change({ workspace: target.value })}
          >
            <option value="" disabled>
              Choose a workspace
            </option>
            {known.map((workspace) => (
              <option key={workspace.id} value={workspace.id}>
                {locationOf(workspace)}
              </option>
            ))}
            <option value={ANOTHER}>Another folder…</option>
          </select>
        )}
        {is_typed && (
          <input
            aria-label="Folder"
            placeholder="The folder to read, such as /srv/repos/shop, or a git URL"
            required
            value={folder}
            onChange={({ target }) =>
              change({ workspace: ANOTHER, folder: target.value })
            }
          />
        )}
        <button
          type="button"
          role="link"
          className="button quiet"
          onClick={() => openSettings.mutate()}
          onBlur={() => openSettings.isError && openSettings.reset()}
        >
          <Settings2 aria-hidden /> Settings
        </button>
      </div>
      <Fault error={openSettings.error ?? (list.data ? null : list.error)} />
    </>
  );
}
