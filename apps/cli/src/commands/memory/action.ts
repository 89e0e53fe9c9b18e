import { allItems, type InquestClient } from '@inquest/client';
import type { NoteView, Page } from '@inquest/contracts';
import { lineRange } from '@inquest/text';
import { wrongUsage } from '../../exit';
import { connect, workspaceId } from '../../gateway/connect';
import { narrow, prefix, spaced, wrap } from '../../terminal/layout';
import { ago, shellWord } from '../../terminal/phrases';
import { notify, present, type Canvas } from '../../terminal/screen';
import { status } from '../../terminal/status';
import type { ListFlags } from '../list/action';

export interface MemoryFlags extends ListFlags {
  workspace?: string;
  forget?: string;
}

export async function memoryCommand(flags: MemoryFlags) {
  const { workspace, forget, json, ...query } = flags;
  const client = await connect();
  const workspace_id = await workspaceId(client, workspace);
  if (forget !== undefined) {
    const note_id = await findNoteId(client, workspace_id, forget);
    const forgotten = await client.memory.forget(workspace_id, note_id);
    return present(forgotten, ({ id }) => [`Forgot ${id}.`], flags);
  }
  const page = await client.memory.list(workspace_id, query);
  present(page, notesView, flags);
  if (json) return;
  if (page.items.length === 0)
    notify(
      'No notes here. A run takes some once a model has had cited claims accepted.',
    );
  if (page.next_cursor)
    notify(`For more, add --cursor ${shellWord(page.next_cursor)}`);
}

/** What matches no note is passed on as it is, for the gateway to refuse. */
async function findNoteId(
  client: InquestClient,
  workspace_id: string,
  typed: string,
) {
  const start = typed.trim().toLowerCase();
  if (!start) throw wrongUsage("--forget needs a note's id.");
  const notes = await allItems((query) =>
    client.memory.list(workspace_id, query),
  );
  const matches = notes.filter(({ id }) => id.startsWith(start));
  if (matches.length > 1)
    throw wrongUsage(
      `${matches.length} notes start with "${typed}". Type more of one.`,
    );
  return matches[0]?.id ?? start;
}

function notesView({ items }: Page<NoteView>, canvas: Canvas): string[] {
  const { bold, cyan, dim } = canvas.paint;
  const inner = narrow(canvas, 2);
  return spaced(
    items.map((note) => [
      `${bold(note.id)}  ${status(note.status, canvas.paint)}  ${dim(ago(note.created_at, Date.now()))}`,
      ...prefix(
        [
          ...wrap(note.text, inner),
          ...wrap(cyan(note.sources.map(lineRange).join(', ')), inner),
        ],
        '  ',
      ),
    ]),
  );
}
