import { present } from '@inquest/prelude';
import { LRUCache } from 'lru-cache';
import { createHash } from 'node:crypto';
import type { Sql } from './database';

const MAX_INLINE_CHARACTERS = 1024;
const CACHE_CHARACTERS = 8 * 1024 * 1024;

/** Starts a reference. A text that happens to start like this becomes a blob itself. */
const MARK = '\u0001blob:';
const REFERENCES = /(?<!\\)"\\u0001blob:([\da-f]{64})"/g;

export interface Blob {
  scope: string;
  digest: string;
  text: string;
}

/**
 * Keeps each long string of an event or message once per run or investigation. The rules never
 * see this: they get their strings back whole.
 */
export class Blobs {
  private readonly stored = new LRUCache<string, string>({
    maxSize: CACHE_CHARACTERS,
    sizeCalculation: (text) => text.length,
  });

  constructor(private readonly database: Sql) {}

  /** JSON with references for its long strings. Those not known to be stored go to `unsaved`. */
  pack(scope: string, value: unknown, unsaved: Map<string, Blob>): string {
    return JSON.stringify(value, (_key, text: unknown) => {
      if (typeof text !== 'string') return text;
      if (text.length <= MAX_INLINE_CHARACTERS && !text.startsWith(MARK))
        return text;
      // As UTF-8, different lone surrogates would hash alike.
      const digest = createHash('sha256').update(text, 'utf16le').digest('hex');
      const key = `${scope}/${digest}`;
      if (!this.stored.has(key)) unsaved.set(key, { scope, digest, text });
      return MARK + digest;
    });
  }

  remember(saved: Iterable<Blob>): void {
    for (const { scope, digest, text } of saved)
      this.stored.set(`${scope}/${digest}`, text);
  }

  async unpack(scope: string, packed: string[]): Promise<unknown[]> {
    const digests = packed.flatMap((json) =>
      [...json.matchAll(REFERENCES)].flatMap(([, digest]) => digest ?? []),
    );
    const texts = await this.fetch(scope, new Set(digests));
    const restore = (_key: string, value: unknown) =>
      typeof value === 'string' && value.startsWith(MARK)
        ? present(texts.get(value.slice(MARK.length)), `a blob of ${scope}`)
        : value;
    return packed.map((json): unknown =>
      JSON.parse(json, digests.length > 0 ? restore : undefined),
    );
  }

  private async fetch(
    scope: string,
    digests: Set<string>,
  ): Promise<Map<string, string | undefined>> {
    const texts = new Map(
      [...digests].map((digest) => [
        digest,
        this.stored.get(`${scope}/${digest}`),
      ]),
    );
    const missing = [...digests].filter(
      (digest) => texts.get(digest) === undefined,
    );
    if (missing.length === 0) return texts;
    const blobs = await this.database.query<Blob>(
      'SELECT scope, digest, content AS text FROM blobs WHERE (SELECT require_scope($1)) AND scope = $1 AND digest = ANY($2)',
      [scope, missing],
    );
    this.remember(blobs);
    for (const { digest, text } of blobs) texts.set(digest, text);
    return texts;
  }
}
