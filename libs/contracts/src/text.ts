import { z } from 'zod';
import { byteLength, KIB, MAX_TEXT_BYTES } from './input-limits';

/** Free text from a person. Line breaks and indentation inside it are kept. */
export const MessageText = z
  .string()
  .trim()
  .refine((text) => byteLength(text) <= MAX_TEXT_BYTES, {
    error: `must be at most ${MAX_TEXT_BYTES / KIB} KiB`,
  });

export const UserText = MessageText.min(1, { error: 'must not be empty' });

/** An id or a name: one short line, safe as a key in the database. */
export const Name = z
  .string()
  .trim()
  .min(1, { error: 'must not be empty' })
  .max(200, { error: 'must be at most 200 characters' })
  .refine((name) => !/[\p{Cc}\p{Cs}]/u.test(name), {
    error: 'must not contain control characters',
  });
