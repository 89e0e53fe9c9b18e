import type { Verification } from '@inquest/contracts';
import { placeOf } from '@inquest/rules/evidence';
import { counted } from '@inquest/text';
import { EXIT } from '../../exit';
import { connect } from '../../gateway/connect';
import { findRunId } from '../../gateway/ids';
import type { CommonFlags } from '../../input/command';
import { spaced, table, wrap } from '../../terminal/layout';
import { present, type Canvas } from '../../terminal/screen';
import { status } from '../../terminal/status';

export async function verifyCommand(typed: string, flags: CommonFlags) {
  const client = await connect();
  const verification = await client.runs.verify(await findRunId(client, typed));
  present(verification, verificationView, flags);
  if (verification.stale > 0) process.exitCode = EXIT.incomplete;
}

function verificationView(verification: Verification, canvas: Canvas) {
  const { citations, current, moved, stale } = verification;
  if (citations.length === 0) return ['The report cites nothing.'];
  const rows = citations.map((citation) => [
    citation.claim_id,
    status(citation.status, canvas.paint),
    canvas.paint.cyan(placeOf(citation)),
  ]);
  const total = counted(citations.length, 'citation');
  return spaced([
    table(rows, canvas),
    [`${total}: ${current} current, ${moved} moved, ${stale} stale.`],
    ...(stale > 0 ? [wrap(verification.summary, canvas)] : []),
  ]);
}
