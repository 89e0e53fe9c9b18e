import type { RunEventView } from '@inquest/client';
import { clock } from '@inquest/text';
import { describe } from './describe';
import type { Replay } from './use-replay';

export function EventLog(props: { replay: Replay; events: RunEventView[] }) {
  const { replay, events } = props;
  const started_ms = Date.parse(events[0]?.at ?? '');
  return (
    <ol
      className="panel event-log"
      aria-label="Events, newest first"
      tabIndex={0}
    >
      {events.toReversed().map((event) => (
        <li key={event.version}>
          {/* The slider does the same from the keyboard, in one stop. */}
          <button
            tabIndex={-1}
            aria-current={event.version === replay.version}
            onClick={() => replay.seek(event.version)}
          >
            <span className="id">{event.version}</span>
            <span>{describe(event)}</span>
            <span className="hint">
              {clock((Date.parse(event.at) - started_ms) / 1000)}
            </span>
          </button>
        </li>
      ))}
    </ol>
  );
}
