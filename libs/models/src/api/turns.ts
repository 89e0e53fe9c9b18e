import type { ModelMessage } from '@inquest/contracts';

/**
 * Adds each user message to the message before it, where that has one of these roles.
 * Chat templates refuse two user turns in a row, and some a user turn after a tool's.
 */
export function joinTurns(
  messages: ModelMessage[],
  roles: ModelMessage['role'][],
): ModelMessage[] {
  const joined: ModelMessage[] = [];
  for (const message of messages) {
    const last = joined.at(-1);
    if (message.role === 'user' && last && roles.includes(last.role)) {
      joined.splice(-1, 1, {
        ...last,
        text: `${last.text}\n\n${message.text}`,
      });
    } else {
      joined.push(message);
    }
  }
  return joined;
}
