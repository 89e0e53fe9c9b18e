import { z } from 'zod';
import type { ServiceName } from './services';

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
export type OutputOf<C> = C extends { output: z.ZodType<infer Output> }
  ? Output
  : never;

/** A caller's `Idempotency-Key`, hashed with who sent it, and a digest of what it came with. */
export const Idempotency = z.object({
  key: z.string(),
  fingerprint: z.string(),
});
export type Idempotency = z.infer<typeof Idempotency>;
