import type { QuotedLines } from '@inquest/contracts';
import { isBlank, type LineSpan } from '../lines';
import { commitPath } from './names';

/** Masked, and without the files that may not be read. Paths are whole, as agents write them. */
export interface Commit {
  /** Its repository's. */
  prefix: string;
  id: string;
  /** The first, which the diff is against. */
  parent?: string;
  date: string;
  author: string;
  subject: string;
  /** Indented, so that no line of it passes for another part of the text. */
  body: string[];
  files: FileDiff[];
  withheld: number;
}

export interface FileDiff {
  path: string;
  old_path: string;
  /** Hunks as git writes them, or why there are none. */
  lines: string[];
}

const HEADING = /^commit ([\da-f]{40,64}) (?:in (@repos\/\S+) )?/;
const HUNK = /^@@ -(\d+)\S* \+(\d+)/;

export const isHeading = (line: string): boolean => HEADING.test(line);

/** The first line can be cited alone. */
export function messageLines(commit: Commit): string[] {
  const { prefix, id, date, author, subject, body } = commit;
  const where = prefix && `in ${prefix.slice(0, -1)} `;
  return [`commit ${id} ${where}${date} ${author}: ${subject}`, ...body];
}

export const fileLines = ({ path, old_path, lines }: FileDiff): string[] => [
  `file ${path}`,
  ...(old_path === path ? [] : [`renamed from ${old_path}`]),
  ...lines,
];

/** A commit as agents read it, on its own or among the changes since a ref. */
export const commitLines = (commit: Commit): string[] => [
  ...messageLines(commit),
  ...(commit.parent ? [`parent ${commit.parent}`] : []),
  ...commit.files.flatMap(fileLines),
  ...(commit.withheld > 0
    ? [`Files left out, since they may not be read: ${commit.withheld}`]
    : []),
];

export interface PlacedLine {
  /** Counted from 0 in the lines given. */
  index: number;
  change?: 'added' | 'removed';
  path: string;
  commit: string;
  line: number;
  text: string;
}

/** Undoes `commitLines`: where each line of a message or a hunk belongs. A removed line is the parent's. */
export function* placeLines(lines: readonly string[]): Generator<PlacedLine> {
  let [commit, parent, message, path, old_path] = ['', '', '', '', ''];
  let [line, old_line] = [0, 0];
  for (const [index, whole] of lines.entries()) {
    const [, id, repository] = HEADING.exec(whole) ?? [];
    const [, label, value = ''] =
      /^(parent|file|renamed from) (.*)/s.exec(whole) ?? [];
    const hunk = HUNK.exec(whole);
    const text = whole.slice(1);
    if (id) {
      [commit, line] = [id, 1];
      message = commitPath(repository ? `${repository}/` : '', id);
    }
    if (label) message = '';
    if (label === 'parent') parent = value;
    else if (label === 'file') path = old_path = value;
    else if (label) old_path = value;
    else if (hunk) [old_line, line] = [Number(hunk[1]), Number(hunk[2])];
    else if (message)
      yield { index, path: message, commit, line: line++, text: whole };
    else if (whole.startsWith('+'))
      yield { index, change: 'added', path, commit, line: line++, text };
    else if (whole.startsWith('-'))
      yield {
        index,
        change: 'removed',
        path: old_path,
        commit: parent,
        line: old_line++,
        text,
      };
    else if (whole.startsWith(' ')) {
      old_line++;
      yield { index, path, commit, line: line++, text };
    }
  }
}

/** What some lines of commits are in the files. `lines` start at a commit's heading, which is line 1. */
export function partsOf(lines: string[], cited: LineSpan): QuotedLines[] {
  const parts: QuotedLines[] = [];
  for (const placed of placeLines(lines.slice(0, cited.end_line))) {
    const { index, path, commit, line, text } = placed;
    if (index + 1 < cited.start_line) continue;
    const open = parts.findLast(
      (part) => part.path === path && part.commit === commit,
    );
    if (open?.end_line === line - 1) {
      open.end_line = line;
      open.quote += `\n${text}`;
    } else
      parts.push({
        path,
        commit,
        start_line: line,
        end_line: line,
        quote: text,
      });
  }
  return parts.filter(({ quote }) => !isBlank(quote));
}
