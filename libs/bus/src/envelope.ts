import type { Identity } from '@inquest/access';
import type { Refusal } from '@inquest/contracts';
import type { TraceContext } from '@inquest/telemetry';

/** Far below the server's limit of 1 MiB. Anything larger goes by reference. */
export const MAX_INLINE_BYTES = 256 * 1024;

/** A stored message on its way to the owner of its stream. */
export interface Envelope<Command = unknown> {
  id: string;
  kind: string;
  stream_id: string;
  command: Command;
  traceparent: string;
}

export interface CallRequest {
  identity: Identity;
  trace: TraceContext;
  input: unknown;
}

export type CallReply = { output: unknown } | { refusal: Refusal };

/** Somewhere that both ends of a call can reach, for what is too large to send. */
export interface PayloadStore {
  leave(body: string): Promise<string>;
  collect(id: string): Promise<string>;
  dropUncollected(): Promise<void>;
}

export async function wrap(
  value: CallRequest | CallReply,
  payloads: PayloadStore,
): Promise<string> {
  const body = JSON.stringify(value);
  return Buffer.byteLength(body) <= MAX_INLINE_BYTES
    ? body
    : JSON.stringify({ parcel_id: await payloads.leave(body) });
}

export async function unwrap<Value extends object>(
  body: string,
  payloads: PayloadStore,
): Promise<Value> {
  const value = JSON.parse(body) as Value | { parcel_id: string };
  return 'parcel_id' in value
    ? (JSON.parse(await payloads.collect(value.parcel_id)) as Value)
    : value;
}
