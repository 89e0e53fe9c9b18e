import { InquestError, type InquestClient } from '@inquest/client';
import type { RunView, UsageView } from '@inquest/contracts';
import type { ReportFlags } from '../input/command';
import { clean } from '../terminal/clean';
import { spaced } from '../terminal/layout';
import {
  notify,
  present,
  stderr,
  stdout,
  type Canvas,
  type View,
} from '../terminal/screen';
import { reportView } from './report-view';
import { stateView } from './state-view';

export const fullView = (run: RunView, canvas: Canvas, usage?: UsageView) =>
  spaced([
    stateView(run, canvas, usage),
    run.report ? [canvas.paint.dim('═'.repeat(canvas.width))] : [],
    reportView(run, canvas),
  ]);

/** Prints a run, and acknowledges its report only once that has left this process. */
export async function deliver(
  client: InquestClient,
  run: RunView,
  view: View<RunView>,
  flags: ReportFlags,
): Promise<void> {
  if (flags.format !== 'markdown') present(run, view, flags);
  else if (run.report) stdout.write([clean(run.report.display_text).trimEnd()]);
  else stderr.draw(run, view);

  if (run.report?.delivery !== 'pending') return;
  await stdout.flushed();
  try {
    await client.reports.ack(run.report.id);
  } catch (error) {
    if (!(error instanceof InquestError)) throw error;
    notify(`The report stays marked as pending. ${error.message}`);
  }
}
