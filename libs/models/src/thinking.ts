import type { ThinkingMode } from '@inquest/contracts';
import type { Choice, ProviderCall, Traits } from './provider';

/** Anthropic takes no budget under 1,024, and Gemini 2.5 Flash none over 24,576. */
export const THINKING_TOKENS: Record<ThinkingMode, number> = {
  minimal: 1024,
  low: 2048,
  medium: 4096,
  high: 12_288,
  max: 24_576,
};

/** The three levels that every model with an effort setting takes. */
export const COMMON_EFFORT = {
  minimal: 'low',
  low: 'low',
  medium: 'medium',
  high: 'high',
  max: 'high',
} as const satisfies Record<ThinkingMode, string>;

export const noThinkingControl = ({ connection, model }: Choice): string =>
  `${model || connection.name} has no thinking control that inquest can set, so the thinking mode has no effect.`;

/** The connections file outranks what the model's name suggests. */
export function thinkingTraits(choice: Choice, thinks: boolean): Traits {
  const thinking = choice.thinking ?? thinks;
  return {
    thinking_tokens: thinking ? THINKING_TOKENS[choice.thinking_mode] : 0,
    ...(thinking !== true && { warnings: [noThinkingControl(choice)] }),
  };
}

/** Families that think unless they are told not to, within the limit on output. */
const THINKS_UNASKED =
  /deepseek.(r1|reasoner|v4)|qwq|qwen3(?!.*(coder|instruct))|gpt-oss|gpt-5|\bo[134]\b|gemini-(2\.5|[3-9])|glm-(4\.[5-9]|5)|magistral|thinking/i;

/** For servers that may reject a thinking control: room is kept all the same. */
export const uncontrolledTraits = (choice: Choice): Traits =>
  thinkingTraits(
    {
      ...choice,
      thinking:
        choice.thinking ?? (THINKS_UNASKED.test(choice.model) && 'reserve'),
    },
    false,
  );

/** Whether the request sets the provider's thinking control. */
export const setsThinking = ({ binding, settings }: ProviderCall): boolean =>
  binding.thinking_tokens > 0 && settings.thinking !== 'reserve';
