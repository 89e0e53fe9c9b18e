import { z } from 'zod';
import type { Refusal } from './refusal';
import type { ServiceName } from './services';
import type { StreamType, Typed } from './stream';

/** A request that one service answers while another waits. Nothing stores it. */
export interface Call<Input = unknown, Output = unknown> {
  service: ServiceName;
  name: string;
  input: z.ZodType<Input>;
  output: z.ZodType<Output>;
  timeout_ms?: number;
}

export const defineCall = <Input, Output>(
  call: Call<Input, Output>,
): Call<Input, Output> => call;

export type InputOf<C> = C extends { input: z.ZodType<infer Input> }
  ? Input
  : never;

/** A caller's `Idempotency-Key`, hashed with who sent it, and a digest of what it came with. */
export const Idempotency = z.object({
  key: z.string(),
  fingerprint: z.string(),
});
export type Idempotency = z.infer<typeof Idempotency>;

export const IDEMPOTENCY_MISMATCH: Refusal = {
  code: 'idempotency_mismatch',
  field: 'Idempotency-Key',
  message:
    'This Idempotency-Key was first sent with another request. Use a new key.',
};

export interface CommandInput<Command> {
  id: string;
  command: Command;
  idempotency?: Idempotency;
}

/** Asks a stream's owner to decide a command. The answer comes once its events are committed. */
export const commandCall = <Command extends Typed>(
  stream: StreamType<Command>,
) =>
  defineCall<CommandInput<Command>, { version: number }>({
    service: stream.owner,
    name: `command-${stream.kind}`,
    input: z.object({
      id: z.string(),
      command: stream.command,
      idempotency: Idempotency.optional(),
    }),
    output: z.object({ version: z.int() }),
  });
