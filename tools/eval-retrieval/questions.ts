import { createHash } from 'node:crypto';
import { z } from 'zod';
import { readJsonLines } from './json-lines';

const Question = z.object({
  source: z.string(),
  id: z.string(),
  /** Also the name of the folder that holds the question's tree. */
  commit: z.string(),
  question: z.string(),
  gold_files: z.array(z.string()).min(1),
});
export type Question = z.infer<typeof Question>;

export const readQuestions = (file: string): Promise<Question[]> =>
  readJsonLines(file, Question, 'a question');

export const PARTS = ['tuning', 'held out'] as const;

/** A fixed third of the questions is never looked at while tuning. */
export const partOf = ({ id }: Question): (typeof PARTS)[number] =>
  createHash('sha256').update(id).digest().readUInt32BE() % 3 === 0
    ? 'held out'
    : 'tuning';
