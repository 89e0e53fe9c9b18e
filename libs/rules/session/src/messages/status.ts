import type { SessionReply } from '@inquest/contracts';
import {
  budgetSummary,
  constraintsOf,
  currentPause,
  inputsWith,
  isSettled,
  settingsOf,
  type Run,
} from '@inquest/rules/run';
import {
  bullets,
  codeSpan,
  counted,
  inertLine,
  printable,
  thousands,
} from '@inquest/text';
import { keptNote, paragraphs, quoted } from './replies';
import { keptProblem, type Situation } from './route';

export const choiceCommand = (name: string): string =>
  `/deep-planning --resume --choice ${name}`;

/** The current run's report, or only its state. Never an earlier run's. */
export function statusReply(situation: Situation): SessionReply {
  const { session, run } = situation;
  if (run && !run.report) return progressReply(run);
  if (session.reservation)
    return {
      kind: 'status',
      text: 'Your next message is the problem. `/deep-planning --cancel` calls that off.',
    };
  const kept = keptProblem(situation);
  const note = kept && keptNote(kept);
  if (!run?.report)
    return { kind: 'status', text: paragraphs('Nothing is running.', note) };
  return {
    kind: 'status',
    text: paragraphs(run.report.display_text.trimEnd(), note),
    run_id: run.id,
    report_id: run.report.id,
  };
}

function progressReply(run: Run): SessionReply {
  const reply = { kind: 'status', run_id: run.id } as const;
  const name = `Run ${codeSpan(run.id)}`;
  const pause = currentPause(run);
  if (!pause) {
    const state = run.stop ? 'writing its report' : 'running';
    return { ...reply, text: `${name} is ${state}. ${progress(run)}` };
  }
  const choices = pause.choices.map(
    ({ name, label }) => `${label}: ${codeSpan(choiceCommand(name))}`,
  );
  const text = paragraphs(
    `${name} is paused. ${inertLine(printable(pause.message))}`,
    ...inputsWith(run, 'pending').map((input) => quoted(input.text)),
    bullets(choices),
  );
  return { ...reply, text, choices: pause.choices };
}

function progress(run: Run): string {
  const nodes = Object.values(run.nodes).filter(
    ({ status }) => status !== 'superseded',
  );
  const constraints = constraintsOf(run).length;
  const { spent } = budgetSummary(run).tokens;
  return (
    `${nodes.filter(isSettled).length} of ${counted(nodes.length, 'question')} done` +
    (constraints > 0 ? ` under ${counted(constraints, 'constraint')}` : '') +
    `, ${thousands(spent)} of ${thousands(settingsOf(run).limits.max_tokens)} tokens used.`
  );
}
