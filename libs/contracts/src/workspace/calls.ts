import { z } from 'zod';
import { SearchResults } from '../api/workspaces';
import { defineCall, Idempotency } from '../call';
import { Citation, WorkspaceLocation, WorkspaceRef } from './evidence';
import { HistoryResults, TracedCitation } from './history';
import { EvidenceRequest } from './sources';

/** Long enough to fetch a repository, or to index a large workspace. */
export const FETCH_TIMEOUT_MS = 300_000;

export const registerWorkspace = defineCall({
  service: 'session',
  name: 'register-workspace',
  input: WorkspaceLocation.extend({ idempotency: Idempotency.optional() }),
  output: z.object({ id: z.string() }),
});

/** Gives the one spelling of a folder or repository, or refuses one that may not be read. */
export const resolveWorkspace = defineCall({
  service: 'executor',
  name: 'resolve-workspace',
  input: WorkspaceLocation,
  output: WorkspaceLocation,
});

/** Fixes the commit and the sources. `scope` is the run that they are kept for. */
export const pinWorkspace = defineCall({
  service: 'executor',
  name: 'pin-workspace',
  input: EvidenceRequest.omit({ more_workspace_ids: true }).extend({
    workspace: WorkspaceRef,
    scope: z.string(),
    /** It may name the onset. */
    problem: z.string().optional(),
    /** Of the run that is continued. What the request does not name anew is taken from it. */
    earlier: WorkspaceRef.optional(),
  }),
  output: WorkspaceRef,
  timeout_ms: FETCH_TIMEOUT_MS,
});

export const searchWorkspace = defineCall({
  service: 'executor',
  name: 'search-workspace',
  input: z.object({
    workspace: WorkspaceRef,
    query: z.string(),
    limit: z.int(),
  }),
  output: SearchResults,
  timeout_ms: FETCH_TIMEOUT_MS,
});

export const searchHistory = defineCall({
  service: 'executor',
  name: 'search-history',
  input: searchWorkspace.input,
  output: HistoryResults,
  timeout_ms: FETCH_TIMEOUT_MS,
});

/** Gives the same citations in the same order, each with what its repository tells in a few seconds. */
export const traceCitations = defineCall({
  service: 'executor',
  name: 'trace-citations',
  input: z.object({ workspace: WorkspaceRef, citations: z.array(Citation) }),
  output: z.array(TracedCitation),
  timeout_ms: 10_000,
});

/** Gives the same citations in the same order, with their status and lines as they are now. */
export const checkCitations = defineCall({
  service: 'executor',
  name: 'check-citations',
  input: z.object({
    workspace: WorkspaceRef,
    citations: z.array(Citation),
    /** Leaves as they are those that would have to be run again, such as searches. */
    quick: z.boolean().optional(),
  }),
  output: z.array(Citation),
  timeout_ms: FETCH_TIMEOUT_MS,
});
