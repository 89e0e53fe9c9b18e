import { defineCommand, type CommonFlags } from '../../input/command';

export const remove = defineCommand('delete', {
  summary: 'Remove a finished run or an investigation, and all its text',
  examples: ['delete run-3f9a'],
})
  .argument('<id>', 'an id, or the start of one')
  .addHelpText('after', '\nThis cannot be undone.')
  .action(async (id: string, flags: CommonFlags) => {
    const { deleteCommand } = await import('./action');
    await deleteCommand(id, flags);
  });
