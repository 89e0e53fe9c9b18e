import { z } from 'zod';

export const wholeNumber = (min: number, max: number) => {
  const error = `must be a whole number from ${min} to ${max}`;
  return z.coerce
    .number({ error })
    .int({ error })
    .min(min, { error })
    .max(max, { error });
};

/** A position in a stream: the number of events up to there. */
export const Version = wholeNumber(0, 2 ** 31 - 1);

export const PageQuery = z.object({
  limit: wholeNumber(1, 500).default(50),
  cursor: z
    .string()
    .max(500)
    .optional()
    .meta({ description: "The last page's `next_cursor`." }),
});
export type PageQuery = z.infer<typeof PageQuery>;

export const pageOf = <Item extends z.ZodType>(item: Item) =>
  z.object({ items: z.array(item), next_cursor: z.string().nullable() });

export interface Page<Item> {
  items: Item[];
  next_cursor: string | null;
}

export const Timestamp = z.string().meta({ format: 'date-time' });
