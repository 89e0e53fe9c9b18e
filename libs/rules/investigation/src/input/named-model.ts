import type { StepBody } from '@inquest/contracts';
import { invalid, type Checked } from '@inquest/input';

const BUILT_IN_CONNECTIONS =
  /^(openai|anthropic|google|ollama|compatible|claude|gemini|codex|cursor-agent)$/;

/** The model that `provider` and `model` name together, if they name one. */
export function namedModel({
  provider,
  model,
}: StepBody): Checked<string | undefined> {
  if (!provider || !model) return { value: model ?? provider };
  const [head = '', tail] = model.toLowerCase().split(':');
  if (head === provider) return { value: model };
  // A model's own name may have a colon too, as in `llama3:8b`.
  return tail === undefined || !BUILT_IN_CONNECTIONS.test(head)
    ? { value: `${provider}:${model}` }
    : invalid(
        'model',
        `model ${model} does not start with the provider ${provider}. Give only the model, as CONNECTION:MODEL.`,
      );
}
