import { InquestError, lacksTimes, type InquestClient } from '@inquest/client';
import { section } from '../terminal/layout';
import { notify, stderr } from '../terminal/screen';
import { comparisonView } from './comparison-view';

/** The plots of the comparison that a run started from, beside its report. */
export async function showComparison(
  client: InquestClient,
  run_id: string,
): Promise<void> {
  try {
    const comparison = await client.tables.comparisonOf(run_id);
    stderr.draw(comparison, (body, canvas) => [
      '',
      ...section('What changed', comparisonView(body, canvas), canvas),
    ]);
    for (const note of comparison.notes) notify(`warning: ${note}`);
  } catch (error) {
    if (!(error instanceof InquestError)) throw error;
    if (!lacksTimes(error)) notify(`No comparison over time: ${error.message}`);
  }
}
