import { EntitySchema } from 'typeorm';

/** The read model behind every list. Each append keeps its stream's row current. */
export interface ListingRow {
  kind: string;
  id: string;
  workspace_id: string | null;
  session_id: string | null;
  actor: string;
  title: string;
  /** Only searched, never read. */
  question?: string | null;
  status: string;
  created_at: Date;
  updated_at: Date;
}

export const ListingEntity = new EntitySchema<ListingRow>({
  name: 'listing',
  tableName: 'listings',
  columns: {
    kind: { type: 'text', primary: true },
    id: { type: 'text', primary: true },
    workspace_id: { type: 'text', nullable: true },
    session_id: { type: 'text', nullable: true },
    actor: { type: 'text' },
    title: { type: 'text' },
    question: { type: 'text', nullable: true, select: false },
    status: { type: 'text' },
    created_at: { type: 'timestamptz' },
    updated_at: { type: 'timestamptz' },
  },
});
