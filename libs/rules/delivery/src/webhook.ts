import { byteLength, type RunView } from '@inquest/contracts';

/** With the other fields, a body stays under the 20 kB that Standard Webhooks advises. */
const PART_BYTES = 18_000;

/** What a run has to say as it stands, as the bodies to post. The same run gives the same bodies. */
export function webhookBodies(run: RunView): string[] {
  const { id: run_id, session_id, workspace_id, phase, pause, report } = run;
  const body = (type: string, fields: object) =>
    JSON.stringify({
      type,
      timestamp: run.updated_at,
      data: { run_id, session_id, workspace_id, phase, ...fields },
    });
  if (!report) return [body('run.paused', { pause })];
  const texts = slices(report.display_text);
  return texts.map((display_text, index) =>
    body('run.finished', {
      report_id: report.id,
      part: index + 1,
      parts: texts.length,
      display_text,
    }),
  );
}

/** Joined, they are the text again. A line is split only if it is very long. */
function slices(text: string): string[] {
  const full: string[] = [];
  let [slice, bytes] = ['', 0];
  for (const piece of text.match(/[^\n]{1,1000}\n?|\n/gu) ?? []) {
    const size = byteLength(JSON.stringify(piece));
    if (bytes + size > PART_BYTES) {
      full.push(slice);
      [slice, bytes] = ['', 0];
    }
    slice += piece;
    bytes += size;
  }
  return [...full, slice];
}
