import { looseList, Name, UserText } from '@inquest/contracts';
import { check } from '@inquest/input';
import { readFile } from 'node:fs/promises';
import { posix } from 'node:path';
import { parse } from 'yaml';
import { z } from 'zod';

const MAX_ITEMS = 1000;

/** As git lists it, however it was typed. */
const Path = UserText.transform((typed) =>
  posix.normalize(typed.replaceAll('\\', '/')).replace(/\/$/, ''),
);

const Point = z
  .string({ error: 'must be text; put it in quotes if it holds a colon' })
  .pipe(UserText);

const Problem = z.strictObject({
  id: Name,
  question: UserText,
  gold_files: looseList(Path, MAX_ITEMS).default([]),
  rubric: z.array(Point).min(1, { error: 'must have a point to grade' }),
});
export type Problem = z.infer<typeof Problem>;

const Suite = z.strictObject({
  exclude: looseList(Path, MAX_ITEMS).default([]),
  problems: z
    .array(Problem)
    .min(1, { error: 'must have a problem' })
    .refine((all) => new Set(all.map(({ id }) => id)).size === all.length, {
      error: 'must each have an id of their own',
    }),
});
export type Suite = z.infer<typeof Suite>;

export async function readSuite(file: string): Promise<Suite> {
  const bytes = await readFile(file);
  try {
    const text = new TextDecoder('utf-8', { fatal: true })
      .decode(bytes)
      .replace(/\r\n?/g, '\n')
      .replaceAll('\u00a0', ' ');
    // Every value is text, so that an id such as 1.10 stays as it was typed.
    const suite = check(Suite, parse(text, { schema: 'failsafe' }), 'The file');
    if ('refusal' in suite) throw new Error(suite.refusal.message);
    return suite.value;
  } catch (cause) {
    throw new Error(
      `Cannot read ${file} as problems, in YAML and UTF-8. ${(cause as Error).message}`,
      { cause },
    );
  }
}
