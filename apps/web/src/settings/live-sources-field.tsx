import { liveNamesIn, NO_LIVE_SOURCES } from '@inquest/contracts';
import { printable } from '@inquest/text';
import { useQuery } from '@tanstack/react-query';
import { useId } from 'react';
import { useGateway } from '../access/gateway';
import { Line } from '../text/line';

interface Props {
  /** None for a folder that is not registered yet. */
  workspace_id?: string;
  value?: string;
  onChange: (value: string) => void;
}

/** A box for each live source that the key may use. Where there are none, it shows nothing. */
export function LiveSourcesField({ workspace_id, value, onChange }: Props) {
  const { client } = useGateway();
  const label = useId();
  const { data, error } = useQuery({
    queryKey: ['live-sources', workspace_id],
    queryFn: () => client.liveSources.choices({ workspace_id }),
  });
  const chosen = liveNamesIn(value);
  // One that is chosen but no longer offered must still have a box to clear.
  const names = [...new Set([...(data?.names ?? []), ...chosen])];
  if (names.length === 0 && !error) return null;

  function toggle(toggled: string) {
    const next = names.filter(
      (name) => chosen.includes(name) !== (name === toggled),
    );
    onChange(next.join() || NO_LIVE_SOURCES);
  }
  return (
    <div className="row live-sources" role="group" aria-labelledby={label}>
      <span id={label} className="muted">
        Live sources
      </span>
      {names.map((name) => (
        <label key={name}>
          <input
            type="checkbox"
            checked={chosen.includes(name)}
            onChange={() => toggle(name)}
          />
          {printable(name)}
        </label>
      ))}
      {error && (
        <span className="hint">
          They cannot be listed. <Line text={error.message} />
        </span>
      )}
    </div>
  );
}
