import { z } from 'zod';
import { variant, type StreamType } from '../stream';

const episode = z.string();

export const AlertCapCommand = variant('AdmitEpisode', {
  episode,
  max_runs_per_hour: z.int(),
});
export type AlertCapCommand = z.infer<typeof AlertCapCommand>;

export const AlertCapEvent = z.discriminatedUnion('type', [
  variant('EpisodeAdmitted', { episode }),
]);
export type AlertCapEvent = z.infer<typeof AlertCapEvent>;

/** The episodes that one alert rule has let start a run. It has the rule's name. */
export const alertCapStream: StreamType<AlertCapCommand, AlertCapEvent> = {
  kind: 'alert-cap',
  owner: 'gateway',
  command: AlertCapCommand,
  event: AlertCapEvent,
  scopeOf: (id) => `alert-cap/${id}`,
  erasable: true,
};
