import type { ThinkingMode } from '@inquest/contracts';
import type { Choice, Traits } from './provider';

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
export const thinkingTraits = (choice: Choice, thinks: boolean): Traits =>
  (choice.thinking ?? thinks)
    ? { thinking_tokens: THINKING_TOKENS[choice.thinking_mode] }
    : { thinking_tokens: 0, warnings: [noThinkingControl(choice)] };
