import {
  attemptStream,
  deliveryStream,
  message,
  reportIdOf,
  runStream,
  type Message,
  type RunEvent,
} from '@inquest/contracts';
import { attemptSpec, repairRemark, roundTerms } from './attempts';
import { reportChallenge } from './challenge/run';
import { setClock } from './clock';
import { requestExtraction } from './memory/extraction';
import { citationsToReport } from './report/assemble';
import { attemptIdFor, jobOf, jobsOut, type Job, type Run } from './state';
import { startSuccessor } from './steering/restart';

export function reactToRun(run: Run, event: RunEvent): Message[] {
  switch (event.type) {
    case 'RunStarted':
      return [setClock(run), ...reportChallenge(run)];
    case 'RunResumed':
      // Another pause may have been waiting behind the one that was answered.
      return [
        setClock(run),
        ...(run.pauses.length > 0 ? [deliverPause(run)] : []),
      ];
    case 'RunPaused':
      return [deliverPause(run)];
    case 'JobDispatched': {
      const job = jobOf(run, event.job_id);
      const [spec, terms] = [
        attemptSpec(run, job),
        roundTerms(run, job, event),
      ];
      return [
        message(attemptStream, attemptIdFor(run, job.id), {
          type: 'RequestAttempt',
          spec,
          terms,
        }),
      ];
    }
    case 'JobResumed': {
      const { job_id, round, fault } = event;
      const terms = roundTerms(run, jobOf(run, job_id), event);
      const remark = fault && repairRemark(fault);
      return [
        message(attemptStream, attemptIdFor(run, job_id), {
          type: 'ResumeAttempt',
          round,
          terms,
          remark,
        }),
      ];
    }
    case 'NodeLeftUnresolved':
      return cancel(
        run,
        jobsOut(run).filter((job) => job.node_id === event.node_id),
      );
    // No result of a job from before either would be accepted.
    case 'ConstraintsAdded':
    case 'SettingsApplied':
      return cancel(run, jobsOut(run));
    case 'RunStopped': {
      const finish =
        citationsToReport(run).length > 0
          ? [message(runStream, run.id, { type: 'FinishRun' })]
          : [];
      return [...cancel(run, jobsOut(run)), ...finish];
    }
    case 'RunFinished':
      return [
        message(deliveryStream, event.report.id, { type: 'DeliverReport' }),
        ...startSuccessor(run),
        ...reportChallenge(run),
        ...requestExtraction(run, event.report),
      ];
    default:
      return [];
  }
}

const cancel = (run: Run, jobs: Job[]) =>
  jobs.map((job) =>
    message(attemptStream, attemptIdFor(run, job.id), {
      type: 'CancelAttempt',
    }),
  );

const deliverPause = (run: Run): Message =>
  message(deliveryStream, reportIdOf(run.id), {
    type: 'DeliverPause',
    paused_at: run.updated_at,
  });
