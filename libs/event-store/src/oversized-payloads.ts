import { Refused } from '@inquest/contracts';
import { randomUUID } from 'node:crypto';
import type { Database } from './database';

/** Holds a call's request or reply for the moment that it is in transit, if the bus cannot. */
export class OversizedPayloads {
  constructor(private readonly database: Database) {}

  async leave(body: string): Promise<string> {
    const id = randomUUID();
    await this.database.query(
      'INSERT INTO parcels (id, body) VALUES ($1, $2)',
      [id, body],
    );
    return id;
  }

  /** Nobody waits this long for a call, and a payload may hold text that has since been deleted. */
  async dropUncollected(): Promise<void> {
    await this.database.query(
      `DELETE FROM parcels WHERE created_at < now() - interval '10 minutes'`,
    );
  }

  async collect(id: string): Promise<string> {
    const [row] = await this.database.query<{ body: string }>(
      'DELETE FROM parcels WHERE id = $1 RETURNING body',
      [id],
    );
    if (!row)
      throw new Refused({
        code: 'timeout',
        message: 'The request waited too long. Send it again.',
      });
    return row.body;
  }
}
