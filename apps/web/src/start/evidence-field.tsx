import type { EvidenceRequest, StoredSource } from '@inquest/contracts';
import { counted, printable } from '@inquest/text';
import { Paperclip, X } from 'lucide-react';
import type { DragEvent } from 'react';
import type { Change } from '../access/use-unsent';
import { Fault } from '../design/notice';
import { useLogUpload } from './use-log-upload';

/** What a run reads beside its workspace. Each is a field here, a line of `request` and a control. */
export interface EvidenceFields {
  logs: StoredSource[];
  since: string;
}

export function useEvidenceChoice(
  { logs = [], since = '' }: Partial<EvidenceFields>,
  change: Change<EvidenceFields>,
) {
  const upload = useLogUpload((log) =>
    change(({ logs = [] }) => ({ logs: [...without(logs, log), log] })),
  );
  const request: EvidenceRequest = {
    sources: logs.length > 0 ? logs.map(({ id }) => ({ id })) : undefined,
    since: since.trim() || undefined,
  };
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
  return { logs, since, change, upload, request, drop_target };
}

const without = (logs: StoredSource[], { name }: StoredSource) =>
  logs.filter((log) => log.name !== name);

export function EvidenceField(props: {
  choice: ReturnType<typeof useEvidenceChoice>;
}) {
  const { logs, since, change, upload } = props.choice;
  return (
    <>
      <div className="row evidence-field">
        <input
          aria-label="Changes since"
          placeholder="Changes since a tag, branch or commit"
          spellCheck={false}
          value={since}
          onChange={({ target }) => change({ since: target.value })}
        />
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
