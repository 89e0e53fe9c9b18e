import { createOpenAICompatible } from '@ai-sdk/openai-compatible';

/** One step for each request that a `leaf` run made, sent through the same SDK call as inquest's. */
export function stepsFor(model_url, bodies) {
  const model = createOpenAICompatible({
    name: 'scripted',
    baseURL: model_url,
  })('leaf');
  return bodies.map(
    ({ messages: [system, ...messages], tools }) =>
      async () => {
        const { content } = await model.doGenerate({
          prompt: [
            system,
            ...messages.map(({ role, content }) => ({
              role: role === 'tool' ? 'user' : role,
              content: [{ type: 'text', text: content || 'Reading.' }],
            })),
          ],
          tools: tools?.map(
            ({ function: { name, description, parameters } }) => ({
              type: 'function',
              name,
              description,
              inputSchema: parameters,
            }),
          ),
        });
        return JSON.stringify(content);
      },
  );
}
