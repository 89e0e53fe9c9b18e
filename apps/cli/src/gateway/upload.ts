import type { InquestClient } from '@inquest/client';
import type { GivenSource } from '@inquest/contracts';
import { counted } from '@inquest/text';
import { createReadStream } from 'node:fs';
import type { Included } from '../input/files';
import { notify } from '../terminal/screen';

export async function uploadIncluded(
  client: InquestClient,
  included: Included[],
): Promise<GivenSource[] | undefined> {
  const sources: GivenSource[] = [];
  for (const { name, path } of included) {
    const content = path ? createReadStream(path) : process.stdin;
    const { id, lines } = await client.sources
      .upload(name, ReadableStream.from<Buffer>(content))
      .finally(() => content.destroy());
    notify(`Included ${name} (${counted(lines, 'line')}).`);
    sources.push({ id });
  }
  return sources.length > 0 ? sources : undefined;
}
