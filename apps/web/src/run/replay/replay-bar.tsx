import type { RunEventView } from '@inquest/client';
import { Pause, Play } from 'lucide-react';
import type { ReactNode } from 'react';
import { describe } from './describe';
import type { Replay } from './use-replay';

interface Props {
  replay: Replay;
  events: RunEventView[];
  /** Shown at the last event. */
  now: ReactNode;
}

export function ReplayBar({ replay, events, now }: Props) {
  const { run, version, end, last_version, playing, seek, toggle } = replay;
  const event = events[version - 1];
  const caption = event && describe(event);
  const is_loading = run && run.version !== version;
  const Icon = playing ? Pause : Play;
  return (
    <div className="replay" data-loading={is_loading || undefined}>
      <button
        className="button round"
        aria-label={playing ? 'Stop the replay' : 'Play the run again'}
        onClick={toggle}
      >
        <Icon aria-hidden />
      </button>
      <div className="row">
        <span className="caption">{caption}</span>
        {is_loading && (
          <span className="hint late">
            Loading. Above is event {run.version}.
          </span>
        )}
        <span className="hint push">
          Event {version} of {last_version}
        </span>
        {version === last_version ? (
          now
        ) : (
          <button className="link" onClick={() => seek(last_version)}>
            Back to now
          </button>
        )}
      </div>
      <input
        type="range"
        aria-label="Replay"
        aria-valuetext={`Event ${version}. ${caption ?? ''}`}
        min={1}
        max={end}
        value={version}
        onChange={({ target: { valueAsNumber: chosen } }) =>
          seek(chosen < end ? chosen : last_version)
        }
      />
    </div>
  );
}
