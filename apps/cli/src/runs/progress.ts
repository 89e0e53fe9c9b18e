import type { RunEventView } from '@inquest/client';
import type { Part, TaskName } from '@inquest/contracts';
import { cut, oneLine, pad } from '../terminal/columns';
import { hang, wrap } from '../terminal/layout';
import { count } from '../terminal/phrases';
import type { Canvas } from '../terminal/screen';
import { modelNames } from './state-view';

const DOING: Record<TaskName, string> = {
  plan: 'planning',
  review_plan: 'reviewing the split',
  solve: 'solving',
  compose: 'combining the answers',
  verify: 'checking the answer',
};

const NODE_COLUMNS = 3;

/** Tells a run as it goes, a line for each step. It must be given every event, in order. */
export class Progress {
  private started_ms = 0;
  private readonly proposed = new Map<string, Part[]>();
  private readonly node_of_job = new Map<string, string>();
  /** Questions of the nodes that have not been introduced yet. */
  private readonly questions = new Map<string, string>();

  constructor(private readonly canvas: Canvas) {}

  lines(event: RunEventView): string[] {
    const { canvas } = this;
    const { bold, dim } = canvas.paint;
    if (event.type === 'RunStarted') {
      this.started_ms = Date.parse(event.at);
      const { workspace, settings } = event.data.spec;
      const models = Object.entries(settings.models).map(
        ([role, { name }]) => [role, name] as const,
      );
      const names = modelNames(Object.fromEntries(models));
      return wrap(`Reading ${workspace.path} with ${bold(names)}`, canvas);
    }

    const step = this.describe(event);
    if (!step) return [];
    const [node_id, text] = step;
    const clock = clockOf(Date.parse(event.at) - this.started_ms);
    const lead = `${dim(clock)}  ${pad(node_id, NODE_COLUMNS)} `;
    return event.type === 'JobDispatched'
      ? [cut(lead + oneLine(text), canvas.width)]
      : hang(lead, cut(oneLine(text), 2 * canvas.width), canvas);
  }

  private describe({ type, data }: RunEventView): [string, string] | null {
    const { dim, green, yellow } = this.canvas.paint;
    switch (type) {
      case 'RequirementsListed':
        return [
          '',
          `${count(data.requirements.length, 'requirement')} to meet`,
        ];
      case 'JobDispatched': {
        const question = this.questions.get(data.node_id);
        this.questions.delete(data.node_id);
        this.node_of_job.set(data.job_id, data.node_id);
        const doing = DOING[data.task];
        return [
          data.node_id,
          question ? dim(`${doing}: `) + question : dim(doing),
        ];
      }
      case 'ReplyRejected':
        return [
          this.node_of_job.get(data.job_id) ?? '',
          `${yellow('reply rejected:')} ${data.fault}`,
        ];
      case 'SplitProposed':
        this.proposed.set(data.node_id, data.parts);
        return null;
      case 'SplitApproved': {
        const parts = this.proposed.get(data.node_id) ?? [];
        for (const [index, id] of data.child_ids.entries()) {
          this.questions.set(id, parts[index]?.question ?? '');
        }
        return [data.node_id, `split into ${data.child_ids.join(', ')}`];
      }
      case 'NodeAccepted':
        return [data.node_id, green('✓ accepted')];
      case 'NodeReplanned':
        return [data.node_id, `${yellow('replanning:')} ${data.reason}`];
      case 'NodeLeftUnresolved':
        return [data.node_id, `${yellow('unresolved:')} ${data.reason}`];
      case 'RunPaused':
        return ['', yellow('paused')];
      case 'RunResumed':
        return ['', 'resumed'];
      case 'RunStopped':
        return ['', dim('checking the citations against the files')];
      default:
        return null;
    }
  }
}

function clockOf(elapsed_ms: number): string {
  const seconds = Math.max(Math.floor(elapsed_ms / 1000), 0);
  const tail = String(seconds % 60).padStart(2, '0');
  return `${Math.floor(seconds / 60)}:${tail}`.padStart(5);
}
