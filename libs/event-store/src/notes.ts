import {
  Note,
  runIdOfNote,
  type MemoryEvent,
  type Page,
  type PageQuery,
} from '@inquest/contracts';
import { present } from '@inquest/prelude';
import { noteTerms, type Memory } from '@inquest/rules/memory';
import type { Projection } from './append-change';
import type { Database } from './database';
import { cursorAfter, readCursor } from './listings';

/** Recall looks no further back than this, so its cost does not grow with the store. */
const RECALL_WINDOW = 2000;
/** One word in common is chance, unless the problem has no other. */
const MIN_SHARED_TERMS = 2;

interface NoteRow {
  id: string;
  /** The note as JSON, in which a NUL or a lone surrogate is only an escape. */
  content: string;
  created_at: Date;
}

export type StoredNote = Note & { created_at: Date };

const noteOf = ({ content }: Pick<NoteRow, 'content'>) =>
  Note.parse(JSON.parse(content));

/** A note has a row from its extraction until it is forgotten or its run is deleted. */
export function noteRows({ started, ended, forgotten_ids }: Memory) {
  if (ended?.type !== 'NotesExtracted') return [];
  const { workspace, question } = present(started, 'the extraction');
  return ended.notes
    .filter(({ id }) => !forgotten_ids.includes(id))
    .map((note) => ({
      id: note.id,
      scope: runIdOfNote(note.id),
      workspace_id: workspace.id,
      terms: noteTerms(note, question),
      content: JSON.stringify(note),
      created_at: new Date(ended.at),
    }));
}

export function projectNotes(
  memory: Memory,
  events: MemoryEvent[],
): Projection | undefined {
  if (memory.ended?.type !== 'NotesExtracted') return undefined;
  return events.some(({ type }) => type === 'NotesExtracted')
    ? {
        sql: 'INSERT INTO notes SELECT note.* FROM projected, json_populate_recordset(NULL::notes, projected.row) note',
        row: noteRows(memory),
      }
    : {
        sql: 'DELETE FROM notes WHERE id IN (SELECT json_array_elements_text(projected.row) FROM projected)',
        row: memory.forgotten_ids,
      };
}

/** The read model of a workspace's notes. */
export class Notes {
  constructor(private readonly database: Database) {}

  /** Newest first. */
  async page(
    workspace_id: string,
    { limit, cursor }: PageQuery,
  ): Promise<Page<StoredNote>> {
    const { created_at = 'infinity', id = '' } = cursor
      ? readCursor(cursor)
      : {};
    const rows = await this.database.query<NoteRow>(
      `SELECT id, content, created_at FROM notes
       WHERE workspace_id = $1 AND (created_at, id) < ($2, $3)
       ORDER BY created_at DESC, id DESC LIMIT $4`,
      [workspace_id, created_at, id, limit + 1],
    );
    const last = rows.length > limit ? rows[limit - 1] : undefined;
    return {
      items: rows
        .slice(0, limit)
        .map((row) => ({ ...noteOf(row), created_at: row.created_at })),
      next_cursor: last ? cursorAfter(last) : null,
    };
  }

  /** Those that share the most terms first, and then the newest. */
  async about(
    workspace_id: string,
    terms: string[],
    limit: number,
  ): Promise<Note[]> {
    const rows = await this.database.query<Pick<NoteRow, 'content'>>(
      `SELECT content
       FROM (SELECT * FROM notes WHERE workspace_id = $1 ORDER BY created_at DESC LIMIT ${RECALL_WINDOW}) recent,
            LATERAL (SELECT count(*) AS shared FROM unnest(terms) term WHERE term = ANY($2)) overlap
       WHERE shared > 0 AND shared >= $3 ORDER BY shared DESC, created_at DESC, id LIMIT $4`,
      [workspace_id, terms, Math.min(MIN_SHARED_TERMS, terms.length), limit],
    );
    return rows.map(noteOf);
  }
}
