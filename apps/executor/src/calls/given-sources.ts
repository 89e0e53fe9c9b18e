import {
  Refused,
  type GivenSource,
  type StoredSource,
} from '@inquest/contracts';
import type { EventStore } from '@inquest/event-store';
import { placeIncluded } from '@inquest/rules/evidence';
import { secretFileRefusal } from '@inquest/secrets';
import { unpack } from '@inquest/unpack';
import { Readable } from 'node:stream';

/** The sources that a request names, each at its path. With a scope, they become that run's. */
export async function storeGiven(
  { sources }: EventStore,
  given: GivenSource[],
  scope?: string,
): Promise<StoredSource[]> {
  const inline: StoredSource[] = [];
  const ids = new Set<string>();
  for (const source of given) {
    if ('id' in source) {
      ids.add(source.id);
      continue;
    }
    const refusal = secretFileRefusal(source.name);
    if (refusal) throw new Refused({ ...refusal, field: 'sources' });
    const content = unpack(
      source.name,
      Readable.from(Buffer.from(source.text)),
    );
    inline.push(await sources.save(source.name, content, scope));
  }
  const uploads = await (scope
    ? sources.claim(scope, [...ids])
    : sources.uploads([...ids]));
  return placeIncluded([...uploads, ...inline]);
}
