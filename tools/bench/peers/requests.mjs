import { createOpenAICompatible } from '@ai-sdk/openai-compatible';
import { generateText, jsonSchema } from 'ai';

/** One step for each request that a `leaf` run made, sent through the SDK that inquest uses. */
export function stepsFor(model_url, bodies) {
  const model = createOpenAICompatible({
    name: 'scripted',
    baseURL: model_url,
  })('leaf');
  return bodies.map(
    ({ messages: [system, ...messages], tools }) =>
      async () => {
        const { text, toolCalls } = await generateText({
          model,
          system: system.content,
          messages: messages.map(({ role, content }) => ({
            role: role === 'tool' ? 'user' : role,
            content: content || 'Reading.',
          })),
          tools: Object.fromEntries(
            tools.map(({ function: tool }) => [
              tool.name,
              {
                description: tool.description,
                inputSchema: jsonSchema(tool.parameters),
              },
            ]),
          ),
          maxRetries: 0,
        });
        return text || JSON.stringify(toolCalls);
      },
  );
}
