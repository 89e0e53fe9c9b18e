import { Bus } from '@inquest/bus';
import {
  checkCitations,
  commandCall,
  ForgottenNote,
  memoryStream,
  Name,
  NoteView,
  pageOf,
  PageQuery,
  reportIdOf,
  runIdOfNote,
  type Idempotency,
  type Page,
} from '@inquest/contracts';
import { Database, Notes, type StoredNote } from '@inquest/event-store';
import { sourcesOf, stillMatch, withSourcesNow } from '@inquest/rules/memory';
import { Folds } from '@inquest/service';
import { Controller, Param, Query } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { Acts, Reads } from '../http/openapi';
import { Id, IdempotencyKey } from '../http/parameters';
import { loadWorkspace } from '../workspaces/registered';

const noteView = (note: StoredNote): NoteView => ({
  ...note,
  run_id: runIdOfNote(note.id),
  report_id: reportIdOf(runIdOfNote(note.id)),
  created_at: note.created_at.toISOString(),
  status: stillMatch(note.sources) ? 'current' : 'stale',
});

@ApiTags('Workspaces')
@Controller('v1/workspaces/:id/memory')
export class MemoryController {
  private readonly notes: Notes;

  constructor(
    database: Database,
    private readonly bus: Bus,
    private readonly folds: Folds,
  ) {
    this.notes = new Notes(database);
  }

  @Reads('', {
    summary: "A workspace's notes, newest first, checked against its files",
    returns: pageOf(NoteView),
  })
  async list(
    @Id() id: string,
    @Query({ schema: PageQuery }) query: PageQuery,
  ): Promise<Page<NoteView>> {
    const { ref } = await loadWorkspace(this.folds, id);
    const { items, next_cursor } = await this.notes.page(id, query);
    const rechecked = await this.bus.call(checkCitations, {
      workspace: ref,
      citations: sourcesOf(items),
    });
    return {
      items: withSourcesNow(items, rechecked).map(noteView),
      next_cursor,
    };
  }

  @Acts(':note_id/forget', {
    summary: 'Never list or recall a note again',
    returns: ForgottenNote,
  })
  async forget(
    @Id() workspace_id: string,
    @Param('note_id', { schema: Name }) note_id: string,
    @IdempotencyKey() idempotency?: Idempotency,
  ): Promise<ForgottenNote> {
    await this.bus.call(commandCall(memoryStream), {
      id: runIdOfNote(note_id),
      command: { type: 'ForgetNote', workspace_id, note_id },
      idempotency,
    });
    return { id: note_id };
  }
}
