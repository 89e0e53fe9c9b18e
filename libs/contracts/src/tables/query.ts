import { z } from 'zod';
import { KIB } from '../input-limits';

export const MAX_QUERY_ROWS = 10_000;
const MAX_SQL_CHARACTERS = 16 * KIB;

export const Sql = z
  .string()
  .trim()
  .min(1, { error: 'must not be empty' })
  .max(MAX_SQL_CHARACTERS, {
    error: `must be at most ${MAX_SQL_CHARACTERS} characters`,
  })
  .refine((sql) => !/[\0\p{Cs}]/u.test(sql), { error: 'must be text' });

/** Any JSON. */
export type Cell = unknown;

export const ExampleLine = z
  .object({
    path: z.string().meta({ example: '@included/app.log' }),
    line: z.int(),
    text: z.string().optional().meta({ description: 'Its start.' }),
  })
  .meta({ id: 'ExampleLine' });
export type ExampleLine = z.infer<typeof ExampleLine>;

export const ReadingNotes = z.array(z.string()).meta({
  description:
    'What could not be read as it was meant, such as torn rows and ambiguous dates.',
});

export const QueryResult = z
  .object({
    columns: z.array(z.string()),
    rows: z.array(z.array(z.unknown())),
    truncated: z
      .boolean()
      .meta({ description: 'There are more rows than these.' }),
    examples: z
      .array(ExampleLine)
      .meta({ description: 'A line behind each of the first rows.' }),
    notes: ReadingNotes,
  })
  .meta({ id: 'QueryResult' });
export type QueryResult = z.infer<typeof QueryResult>;

/** The tables that some files give. */
export interface TableCatalog {
  tables: {
    name: string;
    /** For a file's own table. */
    source?: string;
    rows: number;
    columns: { name: string; type: string }[];
  }[];
  notes: string[];
}
