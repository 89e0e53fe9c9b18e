import {
  captureStream,
  type CaptureCommand,
  type CaptureEvent,
} from '@inquest/contracts';
import { emit, unchanged, type Decider } from '@inquest/rules/decider';

/** The state is only the ids of the requests, so that no cache of states fills with bodies. */
export const captures: Decider<string[], CaptureCommand, CaptureEvent> = {
  stream: captureStream,
  initial: () => [],
  decide: (request_ids, command) =>
    request_ids.includes(command.request_id)
      ? unchanged
      : emit({ ...command, type: 'RequestCaptured' }),
  evolve: (request_ids, { request_id }) => [...request_ids, request_id],
};
