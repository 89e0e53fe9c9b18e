import { MAX_SOURCE_BYTES, type Artifact } from '@inquest/contracts';
import {
  commitLines,
  commitPath,
  fileAt,
  fileLines,
  messageLines,
  type Commit,
} from '@inquest/rules/evidence';
import { isBinary } from '@inquest/text';
import { buffer } from 'node:stream/consumers';
import { definitionsIn } from '../definitions/definitions';
import { granted } from '../files/denials';
import type { History } from '../git/history';
import { Misuse } from '../sources/misuse';
import {
  fileText,
  sha256,
  toArtifact,
  wholeText,
  type NamedText,
} from '../sources/named-text';
import { shorten } from '../tools/fit';

const MAX_SUBJECT_LENGTH = 120;

/** A commit's id fixes all that is in it, so any part of a text has the digest of the whole. */
export const committedText = (
  path: string,
  commit: string,
  lines: string[],
): NamedText => ({
  ...wholeText(path, { kind: 'commit', commit }, lines),
  digest: `sha256:${sha256(`${commit} ${path}`)}`,
});

/** Its message and diff. Its outline is its files. */
export function commitText(commit: Commit): NamedText {
  const opening = messageLines(commit).length;
  let end_line = opening + (commit.parent ? 1 : 0);
  const definitions = commit.files.map((file) => {
    const start_line = end_line + 1;
    end_line += fileLines(file).length;
    return { name: file.path, name_line: start_line, start_line, end_line };
  });
  const path = commitPath(commit.prefix, commit.id);
  return {
    ...committedText(path, commit.id, commitLines(commit)),
    definitions,
    opening: { start_line: 1, end_line: opening },
  };
}

/** A commit as a list shows it, and the first line of its text, which that makes citable. */
export function mention(commit: Commit): { line: string; artifact: Artifact } {
  const { prefix, id, date, author, subject } = commit;
  const text = committedText(commitPath(prefix, id), id, messageLines(commit));
  const heading = `${shorten(text.lines[0] ?? '', 400)}\n`;
  return {
    line: `${text.path}:1 ${date.slice(0, 10)} ${shorten(`${author}: ${subject}`, MAX_SUBJECT_LENGTH)}`,
    artifact: toArtifact(
      text,
      { start_line: 1, end_line: 1 },
      { text: heading, in_passing: true },
    ),
  };
}

/** `path` is the repository's own. */
export async function textAtCommit(
  history: History,
  path: string,
  commit: string,
): Promise<NamedText> {
  const { git, prefix, isWithheld } = history;
  const name = fileAt(prefix + path, commit);
  if (isWithheld(path))
    throw new Misuse(
      `${name} cannot be read: it is ignored, or may hold credentials.`,
    );
  const entry = await git.run('ls-tree', '--long', commit, '--', path);
  const [mode, type, blob = '', size] = entry.split(/\s+/);
  if (type !== 'blob')
    throw new Misuse(
      `${name} is not a file in that commit. It may have had another name, which the commits that touch it show.`,
    );
  if (mode === '120000') granted(name, 'symlink');
  if (Number(size) > MAX_SOURCE_BYTES) granted(name, 'too_large');
  const bytes = await buffer(git.stream('cat-file', 'blob', blob));
  if (isBinary(bytes)) granted(name, 'binary');
  const text = fileText(path, bytes);
  const definitions = await definitionsIn(text);
  return { ...committedText(name, commit, text.lines), definitions };
}
