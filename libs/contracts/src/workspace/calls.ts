import { z } from 'zod';
import { defineCall, Idempotency } from '../call';
import { Citation, Passage, WorkspaceRef } from './evidence';

export const registerWorkspace = defineCall({
  service: 'session',
  name: 'register-workspace',
  input: z.object({ path: z.string(), idempotency: Idempotency.optional() }),
  output: z.object({ id: z.string() }),
});

/** Gives the folder's real path, or refuses one that is missing or outside the allowed roots. */
export const resolveWorkspace = defineCall({
  service: 'executor',
  name: 'resolve-workspace',
  input: z.object({ path: z.string() }),
  output: z.object({ path: z.string() }),
});

export const searchWorkspace = defineCall({
  service: 'executor',
  name: 'search-workspace',
  input: z.object({
    workspace: WorkspaceRef,
    query: z.string(),
    limit: z.int(),
  }),
  output: z.array(Passage),
  // The first search of a large workspace waits for its index.
  timeout_ms: 300_000,
});

/** Gives the same citations in the same order, with their status and lines as they are now. */
export const checkCitations = defineCall({
  service: 'executor',
  name: 'check-citations',
  input: z.object({ workspace: WorkspaceRef, citations: z.array(Citation) }),
  output: z.array(Citation),
});
