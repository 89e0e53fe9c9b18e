import type { RunEventView } from '@inquest/client';
import { Pause, Play } from 'lucide-react';
import { describe } from './describe';
import type { Replay } from './use-replay';

export function ReplayBar(props: { replay: Replay; events: RunEventView[] }) {
  const { version, last_version, is_live, playing, seek, toggle } =
    props.replay;
  const event = props.events[version - 1] ?? props.events.at(-1);
  const caption = event && describe(event);
  const Icon = playing ? Pause : Play;
  return (
    <div className="replay">
      <button
        className="button round"
        aria-label={playing ? 'Stop the replay' : 'Play the run again'}
        onClick={toggle}
      >
        <Icon aria-hidden />
      </button>
      <div className="row">
        <span className="caption">{caption}</span>
        <span className="hint push">
          Event {version} of {last_version}
        </span>
        {is_live && <span className="live">Live</span>}
        {version < last_version && (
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
        max={last_version}
        value={version}
        onChange={({ target }) => seek(target.valueAsNumber)}
      />
    </div>
  );
}
