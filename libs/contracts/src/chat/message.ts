import { z } from 'zod';
import { Attachment } from '../api/sessions';
import { ChatDestination } from '../delivery/destination';

/** What someone said to inquest in a channel, whichever platform brought it. */
export const ChatMessage = z.object({
  place: ChatDestination.pick({
    type: true,
    channel_id: true,
    thread_id: true,
  }),
  author: z.object({ id: z.string(), is_bot: z.boolean() }),
  /** As a session takes it: plain text, with any slash command first. */
  text: z.string(),
  /** What was masked in it, for the reply to say. */
  warnings: z.array(z.string()).optional(),
  attachments: z.array(Attachment).optional(),
  /** It does not address the bot, so it is chatter unless it is in a run's thread. */
  unmentioned: z.boolean().optional(),
  /** A secret: the response URL or interaction token that came with it. */
  reply_to: z.string().optional(),
  /** The run whose button was pressed. */
  run_id: z.string().optional(),
});
export type ChatMessage = z.infer<typeof ChatMessage>;
