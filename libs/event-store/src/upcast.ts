import type { StreamType, Typed } from '@inquest/contracts';

export interface StoredEvent {
  type: string;
  schema_version: number;
  data: unknown;
}

export const schemaVersionOf = (stream: StreamType, type: string): number =>
  1 + (stream.upcasts?.[type]?.length ?? 0);

/** Brings an event from the shape it was stored in to today's. */
export function upcast<Event extends Typed>(
  stream: StreamType<Typed, Event>,
  stored: StoredEvent,
): Event {
  const { type, schema_version } = stored;
  if (schema_version > schemaVersionOf(stream, type)) {
    throw new Error(
      `${type} version ${schema_version} was written by a newer inquest. Upgrade this service.`,
    );
  }
  const steps = stream.upcasts?.[type]?.slice(schema_version - 1) ?? [];
  const fields = steps.reduce(
    (older, step) => step(older),
    stored.data as Record<string, unknown>,
  );
  return stream.event.parse({ ...fields, type });
}
