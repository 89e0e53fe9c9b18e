import {
  MAX_LIVE_QUERIES_PER_RUN,
  Refused,
  type LiveRef,
  type StoredSource,
} from '@inquest/contracts';
import { EventStore } from '@inquest/event-store';
import { LiveSources } from '@inquest/live';
import { ASKED_FOLDER } from '@inquest/rules/evidence';
import { timestamp } from '@inquest/text';
import { LiveAccess } from '@inquest/workspace';
import { Injectable } from '@nestjs/common';
import { createHash } from 'node:crypto';
import { Readable } from 'node:stream';

/** Asks a run's live sources for its agents, and keeps each reply with the run. */
@Injectable()
export class LiveReplies implements LiveAccess {
  constructor(
    private readonly store: EventStore,
    private readonly sources: LiveSources,
  ) {}

  async ask(
    { scope, sources, window }: LiveRef,
    { source: typed, query, signal }: Parameters<LiveAccess['ask']>[1],
  ): Promise<string> {
    const name = typed.trim().toLowerCase();
    const names = sources.map((each) => each.name);
    if (!names.includes(name))
      throw new Refused({
        code: 'invalid_input',
        message: `live must be one of: ${names.join(', ')}.`,
      });
    // The caller's right to it was checked when the run started.
    const source = await this.sources.named(name, { is_restricted: false });
    const most = MAX_LIVE_QUERIES_PER_RUN;
    if (!(await this.store.liveLimits.takeQuery(scope, most)))
      throw new Refused({
        code: 'rate_limited',
        message: `This run has had its ${most} live queries. Answer from what it has.`,
      });
    const reply = await source.ask(query, window, { is_brief: true, signal });
    // With this first line a reply explains itself, and one with no records can be cited.
    const heading = {
      source: name,
      query,
      from: timestamp(window.from),
      to: timestamp(window.to),
      ...(!reply.text && { records: 0 }),
      ...(reply.notes.length > 0 && { notes: reply.notes }),
    };
    const text = `${JSON.stringify(heading)}\n${reply.text}`;
    const id = createHash('sha256').update(text).digest('hex').slice(0, 8);
    const path = `${ASKED_FOLDER}/${id}.jsonl`;
    await this.store.sources.save(
      path,
      Readable.from(Buffer.from(text)),
      scope,
    );
    return path;
  }

  replies({ scope }: LiveRef): Promise<StoredSource[]> {
    return this.store.sources.under(ASKED_FOLDER, scope);
  }
}
