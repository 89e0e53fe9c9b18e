import { createHash } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { z } from 'zod';

const Question = z.object({
  source: z.string(),
  id: z.string(),
  /** Also the name of the folder that holds the question's tree. */
  commit: z.string(),
  question: z.string(),
  gold_files: z.array(z.string()).min(1),
});
export type Question = z.infer<typeof Question>;

export async function readQuestions(file: string): Promise<Question[]> {
  const lines = new TextDecoder().decode(await readFile(file)).split('\n');
  return lines.flatMap((line, at) => {
    if (line.trim() === '') return [];
    try {
      return Question.parse(JSON.parse(line));
    } catch (error) {
      const cause =
        error instanceof z.ZodError ? z.prettifyError(error) : String(error);
      throw new Error(
        `Line ${at + 1} of ${file} is not a question.\n${cause}`,
        {
          cause: error,
        },
      );
    }
  });
}

export const PARTS = ['tuning', 'held out'] as const;

/** A fixed third of the questions is never looked at while tuning. */
export const partOf = ({ id }: Question): (typeof PARTS)[number] =>
  createHash('sha256').update(id).digest().readUInt32BE() % 3 === 0
    ? 'held out'
    : 'tuning';
