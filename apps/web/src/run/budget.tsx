import type { RunView } from '@inquest/contracts';
import { clock, thousands } from '@inquest/text';

const NEARLY_SPENT = 0.9;

export function Budget({ run }: { run: RunView }) {
  const { limits, tokens, requests, jobs, active_seconds } = run.budget;
  const notes = [
    tokens.reserved > 0 && `${thousands(tokens.reserved)} reserved`,
    tokens.estimated > 0 && `${thousands(tokens.estimated)} estimated`,
  ];
  return (
    <section className="budget" aria-label="Budget">
      <Bar
        label="Tokens"
        used={tokens.spent}
        held={tokens.reserved}
        limit={limits.max_tokens}
        note={notes.filter(Boolean).join(', ')}
      />
      <Bar label="Requests" used={requests} limit={limits.max_requests} />
      <Bar label="Jobs" used={jobs} limit={limits.max_jobs} />
      <Bar
        label="Active time"
        used={active_seconds}
        limit={limits.max_seconds}
        format={clock}
      />
    </section>
  );
}

interface BarProps {
  label: string;
  used: number;
  held?: number;
  limit: number;
  note?: string;
  format?: (value: number) => string;
}

function Bar(props: BarProps) {
  const { label, used, held = 0, limit, note, format = thousands } = props;
  const width = (value: number) => `${(100 * value) / Math.max(limit, 1)}%`;
  return (
    <div>
      <p className="hint">
        {label} {note && <span>· {note}</span>}
      </p>
      <p className="figure">
        {format(used)} <span className="hint">of {format(limit)}</span>
      </p>
      <div
        className="meter"
        role="meter"
        aria-label={label}
        aria-valuenow={used}
        aria-valuemax={limit}
        data-tone={used > NEARLY_SPENT * limit ? 'warn' : 'busy'}
      >
        <div style={{ width: width(used) }} />
        <div className="held" style={{ width: width(held) }} />
      </div>
    </div>
  );
}
