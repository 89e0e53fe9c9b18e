import { currentIdentity } from '@inquest/access';
import { Database, StoredScope } from '@inquest/event-store';
import { sessions, type Session } from '@inquest/rules/session';
import { Folds } from '@inquest/service';
import { Injectable } from '@nestjs/common';

/** A kept problem that will never become a run has no run to be deleted with. */
@Injectable()
export class KeptProblems {
  constructor(
    private readonly folds: Folds,
    private readonly database: Database,
  ) {}

  /** Deletes the problem that the session kept `before` a command, if that displaced it or called it off. */
  async deleteIfReleased(before: Session): Promise<void> {
    const id = before.held_run_id;
    if (!id) return;
    const { state: now } = await this.folds.load(sessions, before.id);
    if (now.held_run_id === id || now.run_ids.includes(id)) return;
    await this.database.transaction(async (sql) => {
      const scope = new StoredScope(sql, id);
      await scope.lock();
      // Another message may have released it at the same time.
      if ((await scope.streams()).length > 0)
        await scope.delete(currentIdentity().actor);
    });
  }
}
