import { z } from 'zod';
import { runIdOf } from '../run/ids';
import { variant, type StreamType } from '../stream';

export const DeliveryCommand = z.discriminatedUnion('type', [
  variant('DeliverReport', {}),
  variant('AcknowledgeReport', {}),
]);
export type DeliveryCommand = z.infer<typeof DeliveryCommand>;

export const DeliveryEvent = z.discriminatedUnion('type', [
  variant('ReportOffered', {}),
  variant('ReportAcknowledged', {}),
]);
export type DeliveryEvent = z.infer<typeof DeliveryEvent>;

/** A delivery has the id of its report. */
export const deliveryStream: StreamType<DeliveryCommand, DeliveryEvent> = {
  kind: 'delivery',
  owner: 'delivery',
  command: DeliveryCommand,
  event: DeliveryEvent,
  scopeOf: runIdOf,
};
