import { Refused } from '@inquest/contracts';
import { MigrationExecutor, type DataSource } from 'typeorm';
import { Access1798000700000 } from './access';
import { ChatThreads1798001200000 } from './chat-threads';
import { Deletion1798000900000 } from './deletion';
import { EventStore1798000000000 } from './event-store';
import { ListedQuestions1798002200000 } from './listed-questions';
import { LiveLimits1798004100000 } from './live-limits';
import { Notes1798000400000 } from './notes';
import { Sharing1798003000000 } from './sharing';
import { Sources1798000600000 } from './sources';

export const MIGRATIONS = [
  EventStore1798000000000,
  Notes1798000400000,
  Sources1798000600000,
  Access1798000700000,
  Deletion1798000900000,
  ChatThreads1798001200000,
  ListedQuestions1798002200000,
  Sharing1798003000000,
  LiveLimits1798004100000,
];

/** Services that start together take turns, under a lock that ends with the transaction. */
export async function migrate(source: DataSource): Promise<void> {
  await source.transaction(async (manager) => {
    await manager.query(
      `SELECT pg_advisory_xact_lock(hashtext('inquest.migrations'))`,
    );
    const executor = new MigrationExecutor(source, manager.queryRunner);
    refuseUnknown(await executor.getExecutedMigrations());
    await executor.executePendingMigrations();
  });
}

/** A later version may have stored what this one would misread. */
function refuseUnknown(executed: { name: string }[]): void {
  const known = MIGRATIONS.map((Migration) => new Migration().name);
  const unknown = executed
    .map(({ name }) => name)
    .filter((name) => !known.includes(name));
  if (unknown.length === 0) return;
  throw new Refused({
    code: 'invalid_input',
    message: `A newer version of inquest has upgraded this database: it has migrations that this version does not know (${unknown.join(', ')}). Run the newer version, or restore the backup from before the upgrade.`,
  });
}
