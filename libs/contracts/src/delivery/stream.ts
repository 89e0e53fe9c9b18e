import { z } from 'zod';
import { runIdOf } from '../run/ids';
import { variant, type StreamType } from '../stream';
import { Destination } from './destination';

export const PostFailure = z.object({
  /** Fit to show: it holds nothing of the destination or of the receiver's reply. */
  error: z.string(),
  /** Trying again by itself would not help. */
  is_final: z.boolean().optional(),
  retry_after_ms: z.number().optional(),
});
export type PostFailure = z.infer<typeof PostFailure>;

/** A destination's position in the list. */
const index = z.int();
/** Counts the posts scheduled for a destination, so that an overtaken timer does nothing. */
const turn = z.int();
const destinations = z.array(Destination);
const paused_at = z.number();
const parts = z.array(z.string());
const is_last = z.boolean();

export const DeliveryCommand = z.discriminatedUnion('type', [
  variant('AddDestinations', { destinations }),
  variant('DeliverPause', { paused_at }),
  variant('DeliverReport', {}),
  /** In place of a run's news: a reply to a chat message, already cut into parts. */
  variant('DeliverParts', { destination: Destination, parts }),
  variant('AcknowledgeReport', {}),
  variant('RetryDelivery', {}),
  /** The replica that gets it adds a claim, and posts only if that is the one recorded. */
  variant('StartPost', { index, turn, claim: z.string().optional() }),
  variant('RecordSuccess', { index, turn, is_last }),
  /** The pause was answered before it could be sent. */
  variant('SkipPost', { index, turn }),
  /** The delivery service adds its waits between tries. */
  variant('RecordFailure', {
    index,
    turn,
    failure: PostFailure,
    backoff_ms: z.array(z.number()).optional(),
  }),
]);
export type DeliveryCommand = z.infer<typeof DeliveryCommand>;

export const DeliveryEvent = z.discriminatedUnion('type', [
  variant('DestinationsAdded', { destinations }),
  variant('PauseOffered', { paused_at }),
  variant('ReportOffered', {}),
  variant('PartsOffered', { parts }),
  variant('ReportAcknowledged', {}),
  variant('PostScheduled', {
    index,
    notice: z.string(),
    delay_ms: z.number().optional(),
  }),
  variant('PostStarted', { index, claim: z.string().optional() }),
  variant('PostSucceeded', { index, is_last }),
  variant('PostSkipped', { index }),
  variant('PostFailed', { index, error: z.string() }),
  variant('DeliveryRetried', { index }),
]);
export type DeliveryEvent = z.infer<typeof DeliveryEvent>;

/** A delivery has the id of its report, or of its exchange. */
export const deliveryStream: StreamType<DeliveryCommand, DeliveryEvent> = {
  kind: 'delivery',
  owner: 'delivery',
  command: DeliveryCommand,
  event: DeliveryEvent,
  scopeOf: runIdOf,
};
