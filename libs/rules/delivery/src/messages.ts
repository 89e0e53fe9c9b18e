import {
  deliveryStream,
  message,
  reportIdOf,
  type Destination,
  type Message,
} from '@inquest/contracts';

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
