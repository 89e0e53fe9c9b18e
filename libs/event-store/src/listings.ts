import { currentPrincipal } from '@inquest/access';
import { Refused, type Page, type PageQuery } from '@inquest/contracts';
import { reachesAll } from '@inquest/rules/access';
import { z } from 'zod';
import type { Database } from './database';
import { EVENT_DATA } from './event-data';
import { ListingEntity, type ListingRow } from './listing-entity';
import { anyCasePattern } from './listing-search';

/** A field with several values matches any of them. */
export type ListingFilter = {
  kind: string | readonly string[];
  /** Each must occur in the question or the id, in any case. */
  words?: string[];
} & {
  [Field in 'workspace_id' | 'session_id' | 'actor' | 'status']?:
    string | readonly string[];
};

/** The further repositories of the run in `listing`, which its first event names. */
export const MORE_WORKSPACE_IDS = `ARRAY(SELECT more->>'id'
  FROM events, json_array_elements(${EVENT_DATA}->'spec'->'workspace'->'more') AS more
  WHERE listing.kind = 'run' AND events.kind = 'run' AND events.stream_id = listing.id AND events.version = 1)`;

const WITHIN_REACH = `CASE WHEN listing.workspace_id IS NULL THEN listing.actor = :caller
  ELSE CAST(:reach AS text[]) IS NULL
    OR listing.workspace_id = ANY(:reach) AND ${MORE_WORKSPACE_IDS} <@ CAST(:reach AS text[]) END`;

const HAS_WORDS = `NOT EXISTS (SELECT FROM unnest(CAST(:words AS text[])) AS word
  WHERE concat_ws(' ', listing.id, listing.title, listing.question) !~ word)`;

const Cursor = z.tuple([z.iso.datetime(), z.string().regex(/^\P{Cc}+$/u)]);

export function readCursor(cursor: string) {
  const [created_at, ...id] = Buffer.from(cursor, 'base64url')
    .toString()
    .split(' ');
  const parsed = Cursor.safeParse([created_at, id.join(' ')]);
  if (parsed.success) return { created_at: parsed.data[0], id: parsed.data[1] };
  throw new Refused({
    code: 'invalid_input',
    field: 'cursor',
    message: "cursor must be a page's next_cursor.",
  });
}

export const cursorAfter = ({
  created_at,
  id,
}: Pick<ListingRow, 'created_at' | 'id'>) =>
  Buffer.from(`${created_at.toISOString()} ${id}`).toString('base64url');

export class Listings {
  constructor(private readonly database: Database) {}

  /** Newest first, and only what the caller may reach. */
  async page(
    { words, ...filter }: ListingFilter,
    { limit, cursor }: PageQuery,
  ): Promise<Page<ListingRow>> {
    const position = cursor ? readCursor(cursor) : undefined;
    const principal = currentPrincipal();
    const rows = await this.database.use((source) => {
      const query = source.createQueryBuilder(ListingEntity, 'listing');
      for (const [field, value] of Object.entries(filter)) {
        if (value === undefined) continue;
        const test = typeof value === 'string' ? `:${field}` : `ANY(:${field})`;
        query.andWhere(`listing.${field} = ${test}`, { [field]: value });
      }
      if (principal && !reachesAll(principal))
        query.andWhere(WITHIN_REACH, {
          caller: principal.actor,
          reach: principal.workspace_ids,
        });
      if (words)
        query.andWhere(HAS_WORDS, { words: words.map(anyCasePattern) });
      if (position)
        query.andWhere(
          '(listing.created_at, listing.id) < (:created_at, :id)',
          position,
        );
      return query
        .orderBy({ 'listing.created_at': 'DESC', 'listing.id': 'DESC' })
        .limit(limit + 1)
        .getMany();
    });
    const last = rows.length > limit ? rows[limit - 1] : undefined;
    return {
      items: rows.slice(0, limit),
      next_cursor: last ? cursorAfter(last) : null,
    };
  }
}
