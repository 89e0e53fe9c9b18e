import { z } from 'zod';
import { StartRunBody } from '../api/runs';
import { defineCall, Idempotency } from '../call';

export const startRun = defineCall({
  service: 'session',
  name: 'start-run',
  input: z.object({ body: StartRunBody, idempotency: Idempotency.optional() }),
  output: z.object({ run_id: z.string() }),
});
