import { Refused, SourceName, type GivenSource } from '@inquest/contracts';
import { z } from 'zod';
import type { Call } from './tool';

const Included = z.union(
  [z.string().trim(), z.strictObject({ name: SourceName, text: z.string() })],
  { error: 'must be a path, or {name, text}' },
);

export const Include = z
  .preprocess((given) => [given].flat(), z.array(Included))
  .optional()
  .describe(
    'Logs, traces or metrics: a file or folder (stdio only), or {name, text}.',
  );

export async function sourcesOf(
  include: z.infer<typeof Include>,
  { host, client, idempotency_key }: Call,
): Promise<GivenSource[] | undefined> {
  const texts = include?.filter((each) => typeof each !== 'string') ?? [];
  const paths = include?.filter((each) => typeof each === 'string') ?? [];
  if (paths.length === 0) return include && texts;
  if (host.upload)
    return [...(await host.upload(client, paths, idempotency_key)), ...texts];
  const message = `include names the path ${paths[0]}, but this server cannot read your disk. Send it as {name, text}.`;
  throw new Refused({ code: 'invalid_input', field: 'include', message });
}
