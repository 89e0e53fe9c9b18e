import { Bus } from '@inquest/bus';
import {
  checkCitations,
  Refused,
  type Note,
  type WorkspaceRef,
} from '@inquest/contracts';
import { Database, Notes } from '@inquest/event-store';
import {
  chooseHints,
  recallTerms,
  sourcesOf,
  withSourcesNow,
} from '@inquest/rules/memory';
import { ServiceContext } from '@inquest/service';
import { Injectable } from '@nestjs/common';

/** More than a run is given, since some will be stale or say the same. */
const CANDIDATES = 20;
/** A run does not wait longer than this for hints. */
const CHECK_TIMEOUT_MS = 2000;

@Injectable()
export class Recall {
  private readonly notes: Notes;

  constructor(
    database: Database,
    private readonly bus: Bus,
    private readonly context: ServiceContext,
  ) {
    this.notes = new Notes(database);
  }

  /** The workspace's notes that bear on the problem, and whose sources still match. */
  async hintsFor(workspace: WorkspaceRef, problem: string): Promise<Note[]> {
    const notes = await this.notes.about(
      workspace.id,
      recallTerms(problem),
      CANDIDATES,
    );
    if (notes.length === 0) return [];
    try {
      const rechecked = await this.bus.call(
        { ...checkCitations, timeout_ms: CHECK_TIMEOUT_MS },
        { workspace, citations: sourcesOf(notes) },
      );
      return chooseHints(withSourcesNow(notes, rechecked));
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      this.context.log.warn(error.refusal, 'A run starts without hints');
      return [];
    }
  }
}
