import {
  InvestigationPhase,
  investigationStream,
  type InvestigationSummary,
} from '@inquest/contracts';
import { Database, EVENT_DATA, type ListingRow } from '@inquest/event-store';
import { Injectable } from '@nestjs/common';

/**
 * The workspace of `investigationView`, without folding each row's files. It is not the listing's
 * `workspace_id`, which would open the investigation to every key of that workspace.
 */
const WORKSPACES = `
  SELECT DISTINCT ON (stream_id) stream_id AS id, named.id #>> '{}' AS workspace_id
  FROM events JOIN (VALUES
    (1, 'StepRecorded', '$.workspace_id'),
    (1, 'InvestigationForked', '$.entries[*].step.workspace_id'),
    (2, 'ChallengeStarted', '$.workspace_id'),
    (2, 'InvestigationForked', '$.challenges[*].workspace_id')
  ) AS place (rank, type, path) USING (type),
  jsonb_path_query(${EVENT_DATA}::jsonb, place.path::jsonpath) WITH ORDINALITY AS named (id, n)
  WHERE kind = $1 AND stream_id = ANY($2)
  ORDER BY stream_id, place.rank, version DESC, named.n DESC`;

@Injectable()
export class InvestigationSummaries {
  constructor(private readonly database: Database) {}

  /** Gives the way to summarise any investigation among these rows. */
  async among(
    rows: ListingRow[],
  ): Promise<(row: ListingRow) => InvestigationSummary> {
    const { kind } = investigationStream;
    const ids = rows.filter((row) => row.kind === kind).map(({ id }) => id);
    const named =
      ids.length > 0
        ? await this.database.query<{ id: string; workspace_id: string }>(
            WORKSPACES,
            [kind, ids],
          )
        : [];
    return (row) => ({
      id: row.id,
      workspace_id: named.find(({ id }) => id === row.id)?.workspace_id ?? null,
      question: row.title,
      phase: InvestigationPhase.parse(row.status),
      created_at: row.created_at.toISOString(),
      updated_at: row.updated_at.toISOString(),
    });
  }
}
