import { severalOf } from '@inquest/service';
import { z } from 'zod';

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
  ).describe('The waits between tries of a post.'),
});
