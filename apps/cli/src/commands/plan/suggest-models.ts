import type { ModelCatalog } from '@inquest/contracts';
import { canonicalGitUrl } from '@inquest/rules/evidence';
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
    ...evidenceArgs(flags),
    ...(flags.postmortem ? ['--postmortem'] : []),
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

/** All that the run was given to read, and how to read its times. */
function evidenceArgs(flags: PlanFlags): string[] {
  const { workspaces = [], include = [] } = flags;
  const each = (name: string, ...values: (string | undefined)[]) =>
    values.flatMap((value) => (value === undefined ? [] : [name, value]));
  return [
    ...workspaces.flatMap(({ workspace, git_url }) => [
      ...each('--workspace', workspace),
      // An address may have been typed with a password in it.
      ...each('--git-url', git_url && canonicalGitUrl(git_url)),
    ]),
    ...each('--ref', flags.ref),
    ...each('--since', flags.since),
    ...each('--include', ...include),
    ...each('--live', flags.live),
    ...each('--onset', flags.onset),
    ...each('--timezone', flags.timezone),
    ...each('--date-order', flags.date_order),
  ];
}

function problemArgs(problem: string, file: string | undefined): string[] {
  if (file && file !== '-') return ['--file', file];
  if (problem.length > MAX_ECHOED_CHARACTERS || problem.includes('\n')) {
    return ['PROBLEM'];
  }
  return problem.startsWith('-') ? ['--', problem] : [problem];
}
