import type { EvidenceRequest, StoredSource } from '@inquest/contracts';
import { counted, printable } from '@inquest/text';
import { FolderPlus, Paperclip, X } from 'lucide-react';
import type { DragEvent } from 'react';
import type { Change } from '../access/use-unsent';
import { Fault } from '../design/notice';
import { RepositoriesField } from './repositories-field';
import { useLogUpload } from './use-log-upload';
import { useWorkspaceOpener } from './use-workspaces';

/** What a run reads beside its workspace. Each is a field here, a line of `request` and a control. */
export interface EvidenceFields {
  logs: StoredSource[];
  since: string;
  onset: string;
  repositories: string[];
}

export function useEvidenceChoice(
  fields: Partial<EvidenceFields>,
  change: Change<EvidenceFields>,
) {
  const { logs = [], since = '', onset = '', repositories = [] } = fields;
  const open = useWorkspaceOpener();
  const upload = useLogUpload((log) =>
    change(({ logs = [] }) => ({ logs: [...without(logs, log), log] })),
  );
  async function request(): Promise<EvidenceRequest> {
    const typed = repositories.map((it) => it.trim()).filter(Boolean);
    const ids = await Promise.all([...new Set(typed)].map(open));
    return {
      sources: logs.length > 0 ? logs.map(({ id }) => ({ id })) : undefined,
      since: since.trim() || undefined,
      onset: onset.trim() || undefined,
      more_workspace_ids: ids.length > 0 ? ids : undefined,
    };
  }
  /** For the element that takes dropped files. Dragged text is left to the browser. */
  const drop_target = {
    onDragOver(event: DragEvent) {
      if (event.dataTransfer.types.includes('Files')) event.preventDefault();
    },
    onDrop(event: DragEvent) {
      if (event.dataTransfer.files.length === 0) return;
      event.preventDefault();
      upload.mutate([...event.dataTransfer.files]);
    },
  };
  return {
    logs,
    since,
    onset,
    repositories,
    change,
    upload,
    request,
    drop_target,
  };
}

const without = (logs: StoredSource[], { name }: StoredSource) =>
  logs.filter((log) => log.name !== name);

export function EvidenceField(props: {
  choice: ReturnType<typeof useEvidenceChoice>;
}) {
  const { logs, since, onset, repositories, change, upload } = props.choice;
  return (
    <>
      <RepositoriesField
        repositories={repositories}
        onChange={(repositories) => change({ repositories })}
      />
      <div className="row evidence-field">
        <input
          aria-label="Changes since"
          placeholder="Changes since a ref or a date"
          spellCheck={false}
          value={since}
          onChange={({ target }) => change({ since: target.value })}
        />
        <input
          aria-label="Onset"
          placeholder="Onset, such as 14:05 UTC"
          spellCheck={false}
          value={onset}
          onChange={({ target }) => change({ onset: target.value })}
        />
        <button
          type="button"
          className="button quiet"
          onClick={() => change({ repositories: [...repositories, ''] })}
        >
          <FolderPlus aria-hidden /> Add a repository
        </button>
        <label className="button quiet file-button">
          <Paperclip aria-hidden /> Add or drop logs
          <input
            type="file"
            multiple
            onChange={({ target }) => {
              upload.mutate([...(target.files ?? [])]);
              // Otherwise the same file could not be chosen again.
              target.value = '';
            }}
          />
        </label>
      </div>
      <ul className="row logs" aria-label="Logs" aria-live="polite">
        {logs.map((log) => (
          <li key={log.id}>
            {printable(log.name)}
            <span className="hint">{counted(log.lines, 'line')}</span>
            <button
              type="button"
              aria-label={`Remove ${log.name}`}
              onClick={() => change({ logs: without(logs, log) })}
            >
              <X aria-hidden />
            </button>
          </li>
        ))}
        {upload.isPending && <li className="hint">Uploading…</li>}
      </ul>
      <Fault error={upload.error} />
    </>
  );
}
