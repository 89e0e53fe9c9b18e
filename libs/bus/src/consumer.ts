import type { ServiceName } from '@inquest/contracts';
import {
  AckPolicy,
  RetentionPolicy,
  StorageType,
  type ConsumerMessages,
} from '@nats-io/jetstream';
import { nanos } from '@nats-io/transport-node';
import type { Bus } from './bus';
import { MESSAGE_STREAM, messageSubject } from './subjects';

/** Messages that one replica handles at once, and so also the most that it fetches ahead. */
export const MESSAGES_AT_ONCE = 32;

/**
 * Creates the stream and the service's consumer where they are missing, and starts to consume.
 * The messages end when either goes missing again. Replicas share one consumer.
 */
export async function consume(
  bus: Bus,
  service: ServiceName,
): Promise<ConsumerMessages> {
  const manager = await bus.jetstream.jetstreamManager(false);
  const addStream = (storage: StorageType) =>
    manager.streams.add({
      name: MESSAGE_STREAM,
      subjects: [messageSubject('*')],
      storage,
      retention: RetentionPolicy.Workqueue,
      max_age: nanos(3_600_000),
      duplicate_window: nanos(10_000),
    });
  // An operator may have changed either, say to add replicas. That is kept.
  await manager.streams
    .info(MESSAGE_STREAM)
    // A write to a full disk turns JetStream off until its server restarts. Not all servers allow memory.
    .catch(() => addStream(StorageType.Memory))
    .catch(() => addStream(StorageType.File));
  const info = await manager.consumers.info(MESSAGE_STREAM, service).catch(() =>
    manager.consumers.add(MESSAGE_STREAM, {
      durable_name: service,
      filter_subject: messageSubject(service),
      ack_policy: AckPolicy.Explicit,
      ack_wait: nanos(5000),
    }),
  );
  return bus.jetstream.consumers.getConsumerFromInfo(info).consume({
    max_messages: MESSAGES_AT_ONCE,
    expires: 10_000,
    idle_heartbeat: 1000,
    abort_on_missing_resource: true,
  });
}

/** What JetStream holds for a service, delivered or not, that it has yet to acknowledge. */
export async function consumerLag(
  bus: Bus,
  service: ServiceName,
): Promise<number> {
  if (!bus.isConnected) throw new Error('NATS is away.');
  const manager = await bus.jetstream.jetstreamManager(false);
  const info = await manager.consumers.info(MESSAGE_STREAM, service);
  return info.num_pending + info.num_ack_pending;
}
