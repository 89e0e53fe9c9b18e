import type {
  LanguageModelV3,
  LanguageModelV3CallOptions,
  LanguageModelV3GenerateResult,
  SharedV3ProviderOptions,
} from '@ai-sdk/provider';
import type { ModelReply } from '@inquest/contracts';
import type { ProviderCall } from '../provider';
import { collect } from './collect';
import { toPrompt } from './prompt';
import { readResult } from './result';
import {
  openExchange,
  OtherForm,
  type Dialect,
  type Exchange,
} from './sdk-fetch';
import { preferringStream } from './streaming';

export type Generation = Partial<LanguageModelV3CallOptions> &
  Dialect & {
    /** What the whole turn must carry when it is sent back, once the reply has been read. */
    turnOptions?: () => SharedV3ProviderOptions | undefined;
  };

/** Calls the SDK's model directly: `streamText` adds retries and judges tool calls. */
export async function generate(
  model: LanguageModelV3,
  call: ProviderCall,
  { mend, sign, turnOptions, ...own }: Generation,
): Promise<ModelReply> {
  const { request, binding, signal } = call;
  const options: LanguageModelV3CallOptions = {
    prompt: own.prompt ?? toPrompt(request),
    maxOutputTokens: request.max_output_tokens + binding.thinking_tokens,
    abortSignal: signal,
    // Withdrawn tools stay declared, because the calls in the history refer to them.
    ...(request.tools !== 'none' && {
      tools: request.tool_definitions.map(({ parameters, ...tool }) => ({
        type: 'function',
        ...tool,
        inputSchema: parameters,
      })),
      toolChoice: { type: request.tools === 'offered' ? 'auto' : 'none' },
    }),
    ...own,
  };
  const result = await preferringStream(call, (reads_stream) =>
    inEitherForm(
      model,
      options,
      openExchange({ call, reads_stream, mend, sign }),
    ),
  );
  return readResult(result, call, turnOptions?.());
}

/** The SDK has a reader for each form. The reply that came decides which is used. */
async function inEitherForm(
  model: LanguageModelV3,
  options: LanguageModelV3CallOptions,
  exchange: Exchange,
): Promise<LanguageModelV3GenerateResult> {
  const read = async () =>
    exchange.reads_stream
      ? collect(await model.doStream(options))
      : model.doGenerate(options);
  try {
    return await read();
  } catch (error) {
    if (!(error instanceof OtherForm)) throw error;
    exchange.reads_stream = !exchange.reads_stream;
    return read();
  }
}
