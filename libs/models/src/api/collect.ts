import type {
  LanguageModelV3Content,
  LanguageModelV3GenerateResult,
  LanguageModelV3Reasoning,
  LanguageModelV3StreamResult,
  LanguageModelV3Text,
  SharedV3ProviderMetadata,
  SharedV3Warning,
} from '@ai-sdk/provider';
import { isObject } from '@inquest/prelude';
import { classify } from '../faults/classify';
import { brokenStream, Fault } from '../faults/fault';
import { patched } from '../json';

type Block = LanguageModelV3Text | LanguageModelV3Reasoning;

/** Puts a stream's parts together as the reply that would have come whole. */
export async function collect({
  stream,
}: LanguageModelV3StreamResult): Promise<LanguageModelV3GenerateResult> {
  const content: LanguageModelV3Content[] = [];
  const open = new Map<string, Block>();
  let warnings: SharedV3Warning[] = [];
  let modelId: string | undefined;
  for await (const part of stream) {
    switch (part.type) {
      case 'stream-start':
        warnings = part.warnings;
        break;
      case 'response-metadata':
        modelId ||= part.modelId;
        break;
      case 'text-start':
      case 'reasoning-start': {
        const type = part.type === 'text-start' ? 'text' : 'reasoning';
        const { providerMetadata } = part;
        const block: Block = { type, text: '', providerMetadata };
        open.set(part.id, block);
        content.push(block);
        break;
      }
      case 'text-delta':
      case 'reasoning-delta':
        extend(open.get(part.id), part.delta, part.providerMetadata);
        break;
      case 'text-end':
      case 'reasoning-end':
        extend(open.get(part.id), '', part.providerMetadata);
        break;
      case 'tool-call':
        content.push(part);
        break;
      case 'error':
        throw asFault(part.error);
      case 'finish': {
        const { finishReason, usage } = part;
        if (finishReason.unified === 'other' && !finishReason.raw) break;
        const response = { modelId };
        return { content, finishReason, usage, warnings, response };
      }
      default:
    }
  }
  throw brokenStream();
}

/** A signature comes after the text that it signs. */
function extend(
  block: Block | undefined,
  text: string,
  metadata: SharedV3ProviderMetadata | undefined,
): void {
  if (!block) return;
  block.text += text;
  if (!metadata) return;
  const all = patched(block.providerMetadata, metadata);
  block.providerMetadata = all as SharedV3ProviderMetadata;
}

/** The SDK's own errors quote the reply. Any other is the provider's, from Amazon's events. */
function asFault(error: unknown): unknown {
  if (error instanceof Error) {
    return /without a finish reason/.test(error.message)
      ? brokenStream()
      : error;
  }
  const detail = String(isObject(error) ? error.message : error);
  return new Fault({ cause: classify(detail), detail });
}
