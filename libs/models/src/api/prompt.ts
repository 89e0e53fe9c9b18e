import type {
  LanguageModelV3Message,
  SharedV3ProviderOptions,
} from '@ai-sdk/provider';
import type { ModelMessage, ModelRequest } from '@inquest/contracts';
import { isObject } from '@inquest/prelude';
import { z } from 'zod';
import { inputObject } from './calls';
import { joinTurns } from './turns';

/** A reply's parts in their order, with the provider's signatures on them. */
export const Replay = z.array(
  z.object({
    type: z.enum(['reasoning', 'text', 'tool-call', 'turn']),
    /** Only for reasoning: the message has the answer's text, which the host may shorten. */
    text: z.string().optional(),
    call_id: z.string().optional(),
    options: z.custom<SharedV3ProviderOptions>(isObject).optional(),
  }),
);
export type Replay = z.infer<typeof Replay>;

type Assistant = Extract<ModelMessage, { role: 'assistant' }>;
type Parts = Extract<LanguageModelV3Message, { role: 'assistant' }>['content'];

/** `joined` are the roles that the server takes no user message after. */
export function toPrompt(
  request: ModelRequest,
  joined: ModelMessage['role'][] = ['user'],
): LanguageModelV3Message[] {
  const messages: LanguageModelV3Message[] = [];
  for (const message of joinTurns(request.messages, joined).map(toMessage)) {
    const last = messages.at(-1);
    // Gemini wants the results of parallel calls in one turn.
    if (message.role === 'tool' && last?.role === 'tool')
      last.content.push(...message.content);
    else messages.push(message);
  }
  return request.system
    ? [{ role: 'system', content: request.system }, ...messages]
    : messages;
}

function toMessage(message: ModelMessage): LanguageModelV3Message {
  switch (message.role) {
    case 'user':
      return { role: 'user', content: [{ type: 'text', text: message.text }] };
    case 'assistant': {
      const slots = Replay.safeParse(message.replay).data ?? [];
      return {
        role: 'assistant',
        content: assistantParts(message, slots),
        providerOptions: slots.find(({ type }) => type === 'turn')?.options,
      };
    }
    case 'tool':
      return {
        role: 'tool',
        content: [
          {
            type: 'tool-result',
            toolCallId: message.call_id,
            toolName: message.name,
            output: { type: 'text', value: message.text },
          },
        ],
      };
  }
}

function assistantParts({ text, tool_calls }: Assistant, slots: Replay): Parts {
  const slotted = (part: Parts[number], found: number, otherwise: number) => ({
    part: { ...part, providerOptions: slots[found]?.options },
    place: found < 0 ? otherwise : found,
  });
  const thoughts = slots.flatMap(({ type, text = '' }, index) =>
    type === 'reasoning' ? [slotted({ type, text }, index, index)] : [],
  );
  // Anthropic and Gemini reject an empty turn, and Anthropic a blank block.
  const said = text.trim() ? text : tool_calls.length ? '' : '(no answer)';
  const text_slot = slots.findIndex(({ type }) => type === 'text');
  const answer = said
    ? [slotted({ type: 'text', text: said }, text_slot, slots.length)]
    : [];
  const calls = tool_calls.map((call) =>
    slotted(
      {
        type: 'tool-call',
        toolCallId: call.id,
        toolName: call.name,
        input: inputObject(call),
      },
      slots.findIndex(({ call_id }) => call_id === call.id),
      slots.length,
    ),
  );
  return [...thoughts, ...answer, ...calls]
    .sort((a, b) => a.place - b.place)
    .map(({ part }) => part);
}
