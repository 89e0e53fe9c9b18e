import { z } from 'zod';
import { defineCall } from '../call';
import { QueryResult } from '../tables/query';
import { TimeRequest } from '../tables/time-settings';
import { Name } from '../text';
import { FETCH_TIMEOUT_MS } from '../workspace/calls';
import { WorkspaceRef } from '../workspace/evidence';
import { FiringAlert } from './live';

export const LiveSourceView = z
  .object({
    name: z.string(),
    type: z.string().meta({ example: 'prometheus' }),
    ok: z.boolean(),
    detail: z.string().meta({ description: 'What it answered, or the fault.' }),
  })
  .meta({ id: 'LiveSource' });
export type LiveSourceView = z.infer<typeof LiveSourceView>;

export const LiveSourceList = z.object({ items: z.array(LiveSourceView) });
export type LiveSourceList = z.infer<typeof LiveSourceList>;

export const LiveChoicesQuery = z.object({
  workspace_id: Name.optional().meta({
    description: 'A restricted key has only the sources that list it.',
  }),
});
export type LiveChoicesQuery = z.infer<typeof LiveChoicesQuery>;

export const LiveChoices = z.object({
  names: z.array(z.string()).meta({ example: ['metrics', 'logs'] }),
});
export type LiveChoices = z.infer<typeof LiveChoices>;

export const listLiveChoices = defineCall({
  service: 'executor',
  name: 'list-live-choices',
  input: z.object({ workspace: WorkspaceRef.optional() }),
  output: LiveChoices,
});

export const checkLiveSources = defineCall({
  service: 'executor',
  name: 'check-live-sources',
  input: z.object({}),
  output: LiveSourceList,
  timeout_ms: FETCH_TIMEOUT_MS,
});

export const queryLiveSource = defineCall({
  service: 'executor',
  name: 'query-live-source',
  input: z.object({
    live: z.string(),
    query: z.string(),
    /** A run's brings its window. */
    workspace: WorkspaceRef.optional(),
  }),
  output: QueryResult,
  timeout_ms: FETCH_TIMEOUT_MS,
});

const Chosen = z.object({
  workspace: WorkspaceRef,
  names: z.array(z.string()),
});

/** Refuses a name that the caller may not use, before anything is pulled or used up. */
export const requireLiveSources = defineCall({
  service: 'executor',
  name: 'require-live-sources',
  input: Chosen,
  output: z.object({}),
});

/** Gives the pinned workspace with the named sources' windows, or else with the continued run's. */
export const addLiveSources = defineCall({
  service: 'executor',
  name: 'add-live-sources',
  input: Chosen.extend({
    scope: z.string(),
    continued: WorkspaceRef.optional(),
    /** False: the continued run's replies are kept, and nothing more is asked. */
    may_ask: z.boolean(),
    alert: FiringAlert.optional(),
    problem: z.string().optional(),
    onset: z.string().optional(),
    ...TimeRequest.shape,
  }),
  output: WorkspaceRef,
  timeout_ms: FETCH_TIMEOUT_MS,
});
