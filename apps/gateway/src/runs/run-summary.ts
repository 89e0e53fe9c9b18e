import { Phase, type RunSummary } from '@inquest/contracts';
import type { ListingRow } from '@inquest/event-store';

export const runSummary = (row: ListingRow): RunSummary => ({
  id: row.id,
  workspace_id: row.workspace_id ?? '',
  session_id: row.session_id ?? '',
  question: row.title,
  phase: Phase.parse(row.status),
  created_at: row.created_at.toISOString(),
  updated_at: row.updated_at.toISOString(),
});
