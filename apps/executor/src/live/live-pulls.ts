import type {
  FiringAlert,
  LiveRef,
  OnsetHint,
  StoredSource,
  TimeSettings,
  WorkspaceRef,
} from '@inquest/contracts';
import { EventStore } from '@inquest/event-store';
import { LiveSources, mayUse, pull } from '@inquest/live';
import { ASKED_FOLDER, isUnder, LIVE_FOLDER } from '@inquest/rules/evidence';
import { readOnset } from '@inquest/signals';
import { timestamp } from '@inquest/text';
import { Injectable } from '@nestjs/common';
import { Readable } from 'node:stream';
import { askerIn } from './asker';

interface PullRequest {
  names: string[];
  workspace?: WorkspaceRef;
  /** The run that keeps the replies. Without one, they expire as uploads do. */
  scope?: string;
  onset?: OnsetHint;
  times: TimeSettings;
  alert?: FiringAlert;
}

interface LiveCopies {
  stored: StoredSource[];
  live: Omit<LiveRef, 'scope'>;
  alert_onset?: OnsetHint;
}

export const isLive = ({ name }: StoredSource) => isUnder(LIVE_FOLDER, name);

/** Makes stored copies of what live sources hold, so that the rest of inquest reads them as it reads files. */
@Injectable()
export class LivePulls {
  constructor(
    private readonly store: EventStore,
    private readonly sources: LiveSources,
  ) {}

  choose(names: string[], workspace?: WorkspaceRef) {
    const asker = askerIn(workspace);
    return Promise.all(names.map((name) => this.sources.named(name, asker)));
  }

  async pull({
    names,
    workspace,
    scope,
    times,
    alert,
    onset,
  }: PullRequest): Promise<LiveCopies> {
    const chosen = await this.choose(names, workspace);
    const now = Date.now();
    const hint = alert ? undefined : onset;
    const { window, files, gaps } = await pull(chosen, {
      onset: hint && readOnset(hint.text, { first: 0, last: now }, times),
      alert,
      now,
    });
    const stored: StoredSource[] = [];
    for (const { path, text } of files) {
      const content = Readable.from(Buffer.from(text));
      stored.push(await this.store.sources.save(path, content, scope));
    }
    return {
      stored,
      live: {
        sources: chosen.map(({ name, language }) => ({ name, language })),
        window,
        pulled: files.map(({ path, query }) => ({ path, query })),
        gaps,
      },
      alert_onset:
        alert && window.onset
          ? { text: timestamp(window.onset), from: 'alert' }
          : undefined,
    };
  }

  /** Another key may continue a run, so the right to ask each source is checked anew. */
  async carry(
    earlier: WorkspaceRef,
    live: LiveRef,
    scope: string,
  ): Promise<LiveCopies> {
    const asker = askerIn(earlier);
    const allowed = (await this.sources.all()).filter((it) =>
      mayUse(it, asker),
    );
    const sources = live.sources.filter(({ name }) =>
      allowed.some((source) => source.name === name),
    );
    const pulled = earlier.sources?.filter(isLive) ?? [];
    return {
      stored: await this.copy(pulled, scope),
      live: { ...live, sources },
    };
  }

  /** Inherited claims may cite what the earlier run's agents asked. */
  async carryAsked({ live }: WorkspaceRef, scope: string): Promise<void> {
    if (live)
      await this.copy(
        await this.store.sources.under(ASKED_FOLDER, live.scope),
        scope,
      );
  }

  private copy(sources: StoredSource[], scope: string) {
    return Promise.all(sources.map((it) => this.store.sources.copy(it, scope)));
  }
}
