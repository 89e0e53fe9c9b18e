import { Check, CircleAlert, LoaderCircle, Minus, X } from 'lucide-react';
import { sentenceCase } from '../text/words';

export type Tone = 'good' | 'busy' | 'warn' | 'bad' | 'plain';

/** One meaning for each colour, on every page. Any other status is plain. */
const STATUSES = {
  good: 'accepted answered verified supported supports current selected validated concluded replied agree',
  busy: 'running planning reviewing_plan ready composing verifying correcting analysing',
  warn: 'paused partial provisional moved unresolved revise unanswerable unknown over_budget partly mixed unchecked out_of_touch not_analysed',
  bad: 'stale contradicted contradicts refuted failed faulted broken disagree',
};

const TONES = new Map(
  Object.entries(STATUSES).flatMap(([tone, statuses]) =>
    statuses.split(' ').map((status) => [status, tone as Tone]),
  ),
);

const ICONS = {
  good: Check,
  busy: LoaderCircle,
  warn: CircleAlert,
  bad: X,
  plain: Minus,
};

export const toneOf = (status: string): Tone => TONES.get(status) ?? 'plain';

/** A shape for each tone, so that colour is never the only sign. */
export function ToneIcon({ tone }: { tone: Tone }) {
  const Icon = ICONS[tone];
  return <Icon className="tone-icon" data-tone={tone} aria-hidden />;
}

export function Badge(props: { status: string; label?: string }) {
  const { status, label = sentenceCase(status) } = props;
  const tone = toneOf(status);
  return (
    <span className="badge" data-tone={tone}>
      {tone !== 'plain' && <ToneIcon tone={tone} />}
      {label}
    </span>
  );
}
