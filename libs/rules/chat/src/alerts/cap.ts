import {
  alertCapStream,
  type AlertCapCommand,
  type AlertCapEvent,
} from '@inquest/contracts';
import { emit, refuse, unchanged, type Decider } from '@inquest/rules/decider';

export const CAP_WINDOW_MS = 3_600_000;

export interface AlertCap {
  rule: string;
  admitted: { episode: string; at: number }[];
}

const lastHour = ({ admitted }: AlertCap, now: number) =>
  admitted.filter(({ at }) => now - at < CAP_WINDOW_MS);

export const alertCaps: Decider<AlertCap, AlertCapCommand, AlertCapEvent> = {
  stream: alertCapStream,
  initial: (rule) => ({ rule, admitted: [] }),
  decide(cap, { episode, max_runs_per_hour }, now) {
    const recent = lastHour(cap, now);
    if (recent.some((each) => each.episode === episode)) return unchanged;
    return recent.length < max_runs_per_hour
      ? emit({ type: 'EpisodeAdmitted', episode })
      : refuse(
          'too_many_runs',
          `Rule ${cap.rule} is at its max_runs_per_hour.`,
        );
  },
  evolve: (cap, { episode, at }) => ({
    ...cap,
    admitted: [...lastHour(cap, at), { episode, at }],
  }),
};
