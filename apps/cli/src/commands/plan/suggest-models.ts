import type { ModelCatalog } from '@inquest/contracts';
import { readyCommands } from '../../runs/ready-commands';
import { clean } from '../../terminal/clean';
import { command } from '../../terminal/phrases';
import { stderr, stdout } from '../../terminal/screen';
import type { PlanFlags } from './flags';

const MAX_ECHOED_CHARACTERS = 200;

/** Closes an offline report with the same command, ready to run on each model found. */
export function suggestModels(
  catalog: ModelCatalog,
  problem: string,
  flags: PlanFlags,
): void {
  const args = [
    ...(flags.workspace ? ['--workspace', flags.workspace] : []),
    ...problemArgs(problem, flags.file),
  ].map(clean);
  const is_text = !flags.json && !flags.detach && flags.format !== 'markdown';
  (is_text ? stdout : stderr).draw(catalog, (body, { paint }) => {
    const commands = readyCommands(body, args, paint);
    return commands.length > 0
      ? ['', 'To have a model analyse it:', ...commands]
      : ['', `To set up a model for --model, see ${command(paint, 'models')}`];
  });
}

function problemArgs(problem: string, file: string | undefined): string[] {
  if (file && file !== '-') return ['--file', file];
  if (problem.length > MAX_ECHOED_CHARACTERS || problem.includes('\n')) {
    return ['PROBLEM'];
  }
  return problem.startsWith('-') ? ['--', problem] : [problem];
}
