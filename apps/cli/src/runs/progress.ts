import type { RunEventView } from '@inquest/client';
import {
  rolesOf,
  TASK_ACTIVITIES,
  type Inheritance,
  type Part,
} from '@inquest/contracts';
import { workspaceName } from '@inquest/rules/evidence';
import { clock, counted, oneLine } from '@inquest/text';
import { cut, pad } from '../terminal/columns';
import { hang, wrap } from '../terminal/layout';
import { shortId } from '../terminal/phrases';
import type { Canvas } from '../terminal/screen';
import { modelNames } from './state-view';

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
      const { workspace, settings, inheritance } = event.data.spec;
      const models = rolesOf(settings.mode).map(
        (role) => [role, settings.models[role].name] as const,
      );
      const names = modelNames(Object.fromEntries(models));
      const mode = settings.mode === 'quality' ? ', in quality mode' : '';
      const at = workspace.commit ? ` at ${workspace.commit.slice(0, 10)}` : '';
      const opening = [
        `Reading ${workspaceName(workspace)}${at} with ${bold(names)}${mode}`,
        ...(inheritance ? [this.inherit(inheritance)] : []),
      ];
      return opening.flatMap((text) => wrap(text, canvas));
    }

    const step = this.describe(event);
    if (!step) return [];
    const [node_id, text] = step;
    const elapsed = clock((Date.parse(event.at) - this.started_ms) / 1000);
    const lead = `${dim(elapsed.padStart(5))}  ${pad(node_id, NODE_COLUMNS)} `;
    return event.type === 'JobDispatched'
      ? [cut(lead + oneLine(text), canvas.width)]
      : hang(lead, cut(oneLine(text), 2 * canvas.width), canvas);
  }

  private inherit({ run_id, nodes, stale_node_ids }: Inheritance): string {
    for (const { id, parent_id, question } of nodes) {
      if (parent_id) this.questions.set(id, question);
    }
    const kept = nodes.filter(({ answer }) => answer).map(({ id }) => id);
    const stale =
      stale_node_ids.length > 0
        ? `; the sources of ${stale_node_ids.join(', ')} have changed`
        : '';
    return `Continuing ${shortId(run_id, this.canvas)}: keeping ${kept.join(', ') || 'no answer'}${stale}`;
  }

  private describe({ type, data }: RunEventView): [string, string] | null {
    const { dim, green, yellow } = this.canvas.paint;
    switch (type) {
      case 'RequirementsListed':
        return [
          '',
          `${counted(data.requirements.length, 'requirement')} to meet`,
        ];
      case 'ChecksWritten':
        return ['', `${counted(data.checks.length, 'check')} to pass`];
      case 'JobDispatched': {
        const question = this.questions.get(data.node_id);
        this.questions.delete(data.node_id);
        this.node_of_job.set(data.job_id, data.node_id);
        const doing = TASK_ACTIVITIES[data.task];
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
      case 'JobWaiting':
        return [
          this.node_of_job.get(data.job_id) ?? '',
          `${yellow('waiting to try again:')} ${data.reason}`,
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
      case 'DraftAbandoned':
        return [data.node_id, `${yellow('one draft fewer:')} ${data.reason}`];
      case 'CorrectionOrdered':
        return [
          data.node_id,
          `${yellow(`${data.order.kind} ordered:`)} ${data.order.instruction}`,
        ];
      case 'AmendmentOrdered':
        return [
          data.node_id,
          yellow('the critic objects, so the author amends it'),
        ];
      case 'NodeAccepted':
        return [data.node_id, green('✓ accepted')];
      case 'NodeReplanned':
        return [data.node_id, `${yellow('replanning:')} ${data.reason}`];
      case 'NodeLeftUnresolved':
        return [data.node_id, `${yellow('unresolved:')} ${data.reason}`];
      case 'InputSaved':
        return ['', `${yellow('input:')} ${data.text}`];
      case 'ConstraintsAdded':
        return ['', 'constraint added, so the run plans again'];
      case 'SettingsApplied':
        return ['', 'settings applied'];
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
