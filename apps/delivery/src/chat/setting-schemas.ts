import { z } from 'zod';

/** Given without its final slash. */
export const PlatformUrl = z
  .url({ protocol: /^https?$/, error: 'must be an http or https URL' })
  .transform((url) => url.replace(/\/+$/, ''));

export const BotToken = z
  .string()
  .regex(/^[!-~]+$/, { error: 'must be the token alone, with no spaces' })
  .optional();
