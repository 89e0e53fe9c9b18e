import { z } from 'zod';

/** A variable that holds several values, with commas or spaces between them. */
export const severalOf = <Item extends z.ZodType<unknown, string>>(
  item: Item,
  fallback = '',
) =>
  z
    .string()
    .default(fallback)
    .transform((text): string[] => text.match(/[^\s,]+/g) ?? [])
    .pipe(z.array(item));

export const RetrySettings = z.object({
  // The schedule that Standard Webhooks suggests: ten tries over three days.
  INQUEST_DELIVERY_RETRY_SECONDS: severalOf(
    z
      .string()
      .regex(/^\d{1,7}(\.\d+)?$/, {
        error: 'must be numbers of seconds, such as 5,300,1800',
      })
      .transform(Number),
    '5,300,1800,7200,18000,36000,50400,72000,86400',
  ),
});
