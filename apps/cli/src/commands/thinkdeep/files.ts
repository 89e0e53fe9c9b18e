import {
  MIB,
  Refused,
  type CheckedFile,
  type StepBody,
} from '@inquest/contracts';
import {
  excerpt,
  fileRange,
  fileText,
  missingRelevantFile,
  overFileLimits,
} from '@inquest/rules/investigation';
import { maskSecrets } from '@inquest/secrets';
import { existsSync } from 'node:fs';
import { readFile, stat } from 'node:fs/promises';
import { absolutePath, causeOf } from '../../input/path';
import { notify } from '../../terminal/screen';

/** A range may come from a file far too large to send whole, such as a log. */
const MAX_READ_BYTES = 128 * MIB;

/** The step with its files read, since the gateway may be on another machine. */
export async function attachFiles(body: StepBody): Promise<StepBody> {
  if (body.workspace_id) return body;

  const missing = body.relevant_files?.find(
    (typed) => !existsSync(absolutePath(fileRange(typed).path)),
  );
  if (missing) throw new Refused(missingRelevantFile(missing));
  const files_checked: CheckedFile[] = [];
  for (const file of body.files_checked ?? [])
    files_checked.push(
      typeof file === 'string'
        ? { path: file, ...(await readChecked(file, body.no_mask)) }
        : file,
    );
  const refusal = overFileLimits(files_checked);
  if (refusal) throw new Refused(refusal);
  return { ...body, files_checked };
}

async function readChecked(
  typed: string,
  no_mask = false,
): Promise<{ content: string } | { unreadable: string }> {
  const range = fileRange(typed);
  const path = absolutePath(range.path);
  try {
    const stats = await stat(path);
    if (!stats.isFile())
      return {
        unreadable: stats.isDirectory()
          ? 'it is a folder'
          : 'it is not a regular file',
      };
    if (stats.size > MAX_READ_BYTES)
      return {
        unreadable: `it is over ${MAX_READ_BYTES / MIB} MiB; copy the lines that matter to a smaller file`,
      };
    const whole = fileText(range.path, await readFile(path));
    if ('unreadable' in whole) return whole;
    const lines = excerpt(whole.content, range);
    if (no_mask || !range.lines || 'unreadable' in lines) return lines;
    // The gateway masks what it is sent, but cannot tell that a range begins inside a secret.
    const masked = excerpt(maskSecrets(whole.content).text, range);
    if (
      'unreadable' in masked ||
      masked.content === maskSecrets(lines.content).text
    )
      return lines;
    notify(`warning: Masked the secret that ${typed} cuts through.`);
    return masked;
  } catch (error) {
    const unreadable = causeOf(error);
    if (unreadable) return { unreadable };
    throw error;
  }
}
