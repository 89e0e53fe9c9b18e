import { defineCommand, type CommonFlags } from '../../input/command';

export const models = defineCommand('models', {
  summary: 'List the models within reach, and how to add more',
  examples: ['models'],
}).action(async (flags: CommonFlags) => {
  const { modelsCommand } = await import('./action');
  await modelsCommand(flags);
});
