import { readFile } from 'node:fs/promises';
import { z } from 'zod';

/** `what` names one line in a refusal, such as "a question". */
export async function readJsonLines<Item>(
  file: string,
  schema: z.ZodType<Item>,
  what: string,
): Promise<Item[]> {
  const lines = new TextDecoder().decode(await readFile(file)).split('\n');
  return lines.flatMap((line, at) => {
    if (line.trim() === '') return [];
    try {
      return [schema.parse(JSON.parse(line))];
    } catch (error) {
      const cause =
        error instanceof z.ZodError ? z.prettifyError(error) : String(error);
      throw new Error(`Line ${at + 1} of ${file} is not ${what}.\n${cause}`, {
        cause: error,
      });
    }
  });
}
