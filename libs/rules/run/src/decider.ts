import { runStream, type RunCommand, type RunEvent } from '@inquest/contracts';
import {
  emit,
  refuse,
  unchanged,
  type Decider,
  type Decision,
} from '@inquest/rules/decider';
import { abridge, printable } from '@inquest/text';
import { advance } from './advance';
import { checkClock } from './clock';
import { evolveRun, newRun } from './evolve';
import { answerPause, pause } from './pauses';
import { reactToRun } from './react';
import { assembleReport } from './report/assemble';
import { recordRound, recordWait } from './rounds';
import { phaseOf, runSpecOf, titleOf, type Run } from './state';
import { addInput } from './steering/add-input';

function respond(run: Run, command: RunCommand): Decision<RunEvent> {
  if (!run.spec) {
    if (command.type === 'StartRun')
      return emit({ type: 'RunStarted', spec: command.spec });
    return refuse('not_found', `There is no run ${run.id}.`);
  }
  const tooLate = refuse('run_finished', `Run ${run.id} has already ended.`);
  switch (command.type) {
    case 'StartRun':
      return unchanged;
    case 'PauseRun':
      return run.stop
        ? tooLate
        : emit(...pause(run, 'requested', 'The run was paused on request.'));
    case 'ResumeRun':
      return run.stop ? tooLate : answerPause(run, command);
    case 'AddInput':
      return run.stop ? tooLate : addInput(run, command);
    case 'CancelRun':
      if (run.stop === 'cancelled') return unchanged;
      return run.report
        ? tooLate
        : emit({ type: 'RunStopped', cause: 'cancelled' });
    case 'RecordRound':
      return emit(...recordRound(run, command.result));
    case 'RecordWait':
      return emit(...recordWait(run, command));
    case 'RecordDeadLetter':
      return afterDeadLetter(run, command.message_id);
    case 'CheckClock':
      return run.stop ? unchanged : checkClock(run, command.intervals ?? []);
    case 'FinishRun':
      if (!run.stop || run.report) return unchanged;
      return emit({
        type: 'RunFinished',
        report: assembleReport(run, command.citations),
      });
  }
}

function afterDeadLetter(run: Run, message_id: string): Decision<RunEvent> {
  // A stopped run cannot pause, and the message may have been the one to finish it.
  if (run.stop) return respond(run, { type: 'FinishRun' });
  const message = `A fault in inquest kept message ${message_id} from being handled. Resuming tries it again.`;
  return emit(...pause(run, 'internal_error', message));
}

export const runs: Decider<Run, RunCommand, RunEvent> = {
  stream: runStream,
  initial: newRun,
  opens: 'StartRun',
  decide(run, command, now) {
    const decision = respond(run, command);
    return 'refusal' in decision
      ? decision
      : { ...decision, events: advance(run, decision.events, now) };
  },
  evolve: evolveRun,
  react: reactToRun,
  list(run) {
    const { workspace, session_id, problem, actor } = runSpecOf(run);
    const title = printable(abridge(titleOf(run).slice(0, 1000), 200));
    return {
      workspace_id: workspace.id,
      session_id,
      actor,
      title,
      question: problem,
      status: phaseOf(run),
    };
  },
  replacesTimers: ({ type }) => type === 'RunResumed',
  isOver: (run) => run.report !== undefined,
};
