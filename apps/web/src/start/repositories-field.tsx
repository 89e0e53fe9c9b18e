import { X } from 'lucide-react';
import { useId } from 'react';
import { locationOf, useWorkspaces } from './use-workspaces';

interface Props {
  /** A folder or a git URL each, as typed. */
  repositories: string[];
  onChange: (repositories: string[]) => void;
}

/** A line for each further repository, which suggests the registered workspaces. */
export function RepositoriesField({ repositories, onChange }: Props) {
  const suggestions = useId();
  const { data: known = [] } = useWorkspaces();
  if (repositories.length === 0) return null;
  return (
    <>
      {repositories.map((location, index) => (
        <div key={index} className="row evidence-field">
          <input
            aria-label={`Further repository ${index + 1}`}
            placeholder="Another folder or git URL to read"
            list={suggestions}
            spellCheck={false}
            value={location}
            onChange={({ target }) =>
              onChange(repositories.with(index, target.value))
            }
          />
          <button
            type="button"
            className="button quiet"
            aria-label={`Remove repository ${index + 1}`}
            onClick={() => onChange(repositories.toSpliced(index, 1))}
          >
            <X aria-hidden />
          </button>
        </div>
      ))}
      <datalist id={suggestions}>
        {known.map((workspace) => (
          <option key={workspace.id} value={locationOf(workspace)} />
        ))}
      </datalist>
    </>
  );
}
