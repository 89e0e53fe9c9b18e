import { z } from 'zod';
import { scopeBeforeDot, variant, type StreamType } from '../stream';

/** What one model request really sent and got. For an agent CLI, its standard input and output. */
export const Bodies = z.object({
  sent: z.string(),
  status: z.int().nullable().meta({
    description: 'The HTTP status, or the exit code of an agent CLI.',
  }),
  received: z.string().nullable().meta({
    description: 'Null if nothing came, or if it was the refusal of a key.',
  }),
});
export type Bodies = z.infer<typeof Bodies>;

export const CapturedRequest = z
  .object({ request_id: z.string(), model: z.string(), ...Bodies.shape })
  .meta({ id: 'CapturedRequest' });
export type CapturedRequest = z.infer<typeof CapturedRequest>;

export const CaptureCommand = variant('CaptureRequest', CapturedRequest.shape);
export type CaptureCommand = z.infer<typeof CaptureCommand>;

export const CaptureEvent = variant('RequestCaptured', CapturedRequest.shape);
export type CaptureEvent = z.infer<typeof CaptureEvent>;

/** It has the id of its attempt, whose journal never waits for it. */
export const captureStream: StreamType<CaptureCommand, CaptureEvent> = {
  kind: 'capture',
  owner: 'executor',
  command: CaptureCommand,
  event: CaptureEvent,
  scopeOf: scopeBeforeDot,
};
