import type {
  ModelBinding,
  ModelCheck,
  ModelOutcome,
  ModelRequest,
  ToolDefinition,
} from '@inquest/contracts';
import { callsOf } from '@inquest/rules/attempt';
import { counted } from '@inquest/text';

const TOOL: ToolDefinition = {
  name: 'say_ready',
  description: 'Says that you are ready.',
  parameters: {
    type: 'object',
    properties: { word: { type: 'string' } },
    required: ['word'],
  },
};

/** The smallest request that shows a model can call a tool, in the way that its agents would. */
export const checkRequest = ({ native_tools }: ModelBinding): ModelRequest => ({
  system: 'You are being tested.',
  messages: [
    {
      role: 'user',
      text: native_tools
        ? `Call ${TOOL.name} with the word "yes".`
        : `Reply with only this: {"tool": "${TOOL.name}", "arguments": {"word": "yes"}}`,
    },
  ],
  tools: native_tools ? 'offered' : 'none',
  tool_definitions: [TOOL],
  max_output_tokens: 256,
  reply_schema: { name: 'unaided', question: '', requirement_ids: [] },
  artifacts: [],
});

export function judgeCheck(
  { name, context_tokens, native_tools }: ModelBinding,
  outcome: ModelOutcome,
): ModelCheck {
  const failed = (detail: string) => ({ ok: false, detail });
  if (outcome.kind === 'fault') return failed(outcome.message);
  if (outcome.cut_off) {
    return failed(
      `${name} reached its output limit before it answered. If it thinks, set thinking: reserve in the connections file.`,
    );
  }
  if (!callsOf(outcome, [TOOL]).some((call) => call.name === TOOL.name)) {
    const advice = native_tools
      ? 'Set native_tools: false in the connections file.'
      : 'Choose a model that follows instructions.';
    return failed(`${name} answered, but did not call the tool. ${advice}`);
  }
  const { usage } = outcome;
  const cost = usage
    ? `It used ${counted(usage.input_tokens + usage.output_tokens, 'token')}`
    : 'It reports no usage, so estimates will be charged';
  return {
    ok: true,
    detail: `${name} called the tool. ${cost}. Its context is taken to be ${counted(context_tokens, 'token')}.`,
  };
}
