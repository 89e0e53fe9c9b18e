import { z } from 'zod';
import { defineCall } from '../call';
import { LiveChoice } from '../live/live';
import { Name } from '../text';
import { FETCH_TIMEOUT_MS } from '../workspace/calls';
import { WorkspaceRef } from '../workspace/evidence';
import { EvidenceRequest } from '../workspace/sources';
import { IncidentComparison } from './comparison';
import { QueryResult, Sql } from './query';
import { Onset, TimeRequest } from './time-settings';

/** Which files are made into tables. */
const TablesRequest = z.strictObject({
  sources: EvidenceRequest.shape.sources,
  run_id: Name.optional().meta({
    description: "Reads this run's files, in place of `sources`.",
  }),
  workspace_id: Name.optional(),
  live: LiveChoice.optional(),
  ...TimeRequest.shape,
});
export type TablesRequest = z.infer<typeof TablesRequest>;

export const QueryBody = TablesRequest.extend({
  sql: Sql.meta({
    description:
      "One SELECT, in DuckDB's dialect. With `live`, a query in that source's own language.",
    example: 'SELECT level, count(*) FROM logs GROUP BY ALL',
  }),
});
export type QueryBody = z.infer<typeof QueryBody>;

export const CompareBody = TablesRequest.extend({ onset: Onset.optional() });
export type CompareBody = z.infer<typeof CompareBody>;

/** A run's workspace brings its sources with it. */
export const TablesInput = z.object({
  workspace: WorkspaceRef.optional(),
  sources: EvidenceRequest.shape.sources,
  ...TimeRequest.shape,
});
export type TablesInput = z.infer<typeof TablesInput>;

export const queryTables = defineCall({
  service: 'executor',
  name: 'query-tables',
  input: TablesInput.extend({ sql: z.string() }),
  output: QueryResult,
  timeout_ms: FETCH_TIMEOUT_MS,
});

export const compareTables = defineCall({
  service: 'executor',
  name: 'compare-tables',
  input: TablesInput.extend({
    onset: z.string().optional(),
    live: z.string().optional(),
  }),
  output: IncidentComparison,
  timeout_ms: FETCH_TIMEOUT_MS,
});
