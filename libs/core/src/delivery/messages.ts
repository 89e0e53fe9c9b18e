import {
  deliveryStream,
  message,
  reportIdOf,
  type Destination,
  type Message,
} from '@inquest/contracts';
import type { Run } from '../run/state';

/** They go straight to the delivery stream: a run's own events are public. */
export const addDestinations = (
  run_id: string,
  destinations: Destination[] = [],
): Message[] =>
  destinations.length > 0
    ? [
        message(deliveryStream, reportIdOf(run_id), {
          type: 'AddDestinations',
          destinations,
        }),
      ]
    : [];

export const deliverPause = (run: Run): Message =>
  message(deliveryStream, reportIdOf(run.id), {
    type: 'DeliverPause',
    paused_at: run.updated_at,
  });
