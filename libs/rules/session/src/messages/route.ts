import type {
  ChosenSettings,
  RunOptions,
  SessionMessageBody,
  StepBody,
} from '@inquest/contracts';
import { joined, type Run } from '@inquest/rules/run';
import type { Session } from '../decider';
import { parseMessage, type PlanCommand } from './parse';
import type { StepCommand } from './thinkdeep';

/** Where a conversation stands. */
export interface Situation {
  session: Session;
  /** Its latest run, unless that has been deleted. */
  run?: Run;
  /** The text of the problem that the session holds. */
  held_problem?: string;
}

export type Intent =
  | { type: 'help' | 'step_help' | 'status' | 'stop_waiting' }
  | { type: 'refuse'; fault: string; problem: string }
  | { type: 'configure' | 'reserve'; settings: ChosenSettings }
  | {
      type: 'start';
      problem: string;
      settings: ChosenSettings;
      source: 'command' | 'reservation' | 'kept';
      options?: Pick<RunOptions, 'follow_up_to' | 'postmortem'>;
    }
  | { type: 'input' | 'follow_up'; run: Run; text: string }
  | { type: 'cancel'; run: Run }
  | { type: 'resume'; run: Run; choice?: string; settings: ChosenSettings }
  | { type: 'step'; step: StepBody }
  | { type: 'step_fault'; fault: string };

/** What `--resume` would start: a problem that could not, or input that the last run left over. */
export function keptProblem({ run, held_problem }: Situation) {
  const left = run?.report
    ? run.inputs.filter(({ status }) => ['kept', 'pending'].includes(status))
    : [];
  return held_problem ?? (joined(left) || undefined);
}

/** What a message asks for, given where its conversation stands. Chatter asks for nothing. */
export function routeMessage(
  { text, author, shared_channel }: SessionMessageBody,
  situation: Situation,
  sent_at: number,
): Intent | undefined {
  const said = parseMessage(text);
  if (said.kind === 'plan') return routeCommand(said, situation);
  if (said.kind !== 'remark') return routeStep(said, situation.session);
  const isChatter =
    shared_channel && !shared_channel.mentioned && !shared_channel.in_thread;
  return isChatter || author?.is_bot
    ? undefined
    : routeRemark(said.text, situation, sent_at);
}

function routeRemark(
  text: string,
  situation: Situation,
  sent_at: number,
): Intent {
  const { session, run, held_problem } = situation;
  if (!run && !session.reservation)
    return { type: held_problem ? 'status' : 'help' };
  if (!text) return { type: 'status' };
  if (session.reservation || !run)
    return {
      type: 'start',
      problem: text,
      settings: {},
      source: 'reservation',
    };
  // What was said before the report is input, however late it is handled.
  const isAfterReport = sent_at >= (run.finished_at ?? Infinity);
  return { type: isAfterReport ? 'follow_up' : 'input', run, text };
}

function routeCommand(command: PlanCommand, situation: Situation): Intent {
  const { control, choice, settings, problem, fault } = command;
  const run = situation.run?.report ? undefined : situation.run;
  // A mistyped control must not take the place of the problem that it was about.
  const isWaiting = keptProblem(situation) ?? situation.session.reservation;
  if (fault)
    return {
      type: 'refuse',
      fault,
      problem: control && isWaiting ? '' : problem,
    };
  switch (control) {
    case 'help':
    case 'status':
      return { type: control };
    case 'configure':
      return { type: 'configure', settings };
    case 'cancel':
      return run ? { type: 'cancel', run } : { type: 'stop_waiting' };
    case 'resume': {
      if (run) return { type: 'resume', run, choice, settings };
      // A choice answers a pause. Pressed late, its button must not start something else.
      const kept = choice ? undefined : keptProblem(situation);
      return kept
        ? { type: 'start', problem: kept, settings, source: 'kept' }
        : { type: 'refuse', fault: 'No run is paused here.', problem: '' };
    }
    case 'ask':
    case 'postmortem':
      return routeSequel(command, situation);
    case undefined:
      if (run)
        return problem
          ? { type: 'input', run, text: problem }
          : { type: 'status' };
      return problem
        ? { type: 'start', problem, settings, source: 'command' }
        : { type: 'reserve', settings };
  }
}

/** `--ask` follows up on the last run. `--postmortem` does too, if there is one. */
function routeSequel(
  { control, problem, settings }: PlanCommand,
  { run }: Situation,
): Intent {
  if (!problem)
    return {
      type: 'refuse',
      fault: `\`--${control}\` needs a question after it.`,
      problem,
    };
  if (run && !run.report) return { type: 'input', run, text: problem };
  if (!run && control === 'ask')
    return {
      type: 'refuse',
      fault: 'No run here has a report to ask about.',
      problem,
    };
  const options = {
    follow_up_to: run?.id,
    postmortem: control === 'postmortem' || undefined,
  };
  return { type: 'start', problem, settings, source: 'command', options };
}

function routeStep(command: StepCommand, session: Session): Intent {
  if (command.kind === 'step_help') return { type: 'step_help' };
  if (command.kind === 'step_fault')
    return { type: 'step_fault', fault: command.fault };
  const { step, is_new } = command;
  const own = is_new ? undefined : session.investigation_id;
  return { type: 'step', step: { continuation_id: own, ...step } };
}
