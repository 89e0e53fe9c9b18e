import { MIB } from '@inquest/contracts';
import {
  maskedText,
  textOf,
  type Commit,
  type FileDiff,
} from '@inquest/rules/evidence';
import { MASK } from '@inquest/secrets';
import { GitStopped } from './git';

/** The message is indented, so that no line of it passes for a commit or a diff. */
export const LOG_FORMAT = [
  '--format=commit %H%x09%P%x09%cI%x09%an%x09%s%n%w(0,4,4)%b',
  ...['--encoding=UTF-8', '--no-notes', '--no-color'],
];

/** The same patch whatever a repository configures, and with none of its drivers. */
export const PATCH_FORMAT = [
  ...['--patch', '--unified=2', '--find-renames', '--relative'],
  ...['--no-ext-diff', '--no-textconv', '--submodule=short', '-O/dev/null'],
  ...['--src-prefix=a/', '--dst-prefix=b/', '--inter-hunk-context=0'],
  '--diff-algorithm=myers',
];

const MAX_COMMIT_CHARACTERS = 4 * MIB;
/** A hunk may start inside a private key, below the line that tells what it is. */
const KEY_LINE = /^(\s*)(?=.*[a-z])(?=.*[A-Z])(?=.*\d)[A-Za-z\d+/]{60,}={0,2}$/;

export interface PatchRules {
  prefix: string;
  isWithheld: (path: string) => boolean;
}

/** A file's part of a patch, while it is being read. */
interface Section extends FileDiff {
  is_link?: boolean;
}

const NO_COMMIT = { id: '', date: '', author: '', subject: '' };

/**
 * The commits in what `git log` wrote, as agents may see them. A bare patch is one commit with no
 * id. If git is stopped, the commit in hand still comes before the error.
 */
export async function* readCommits(
  output: AsyncIterable<string[]>,
  rules: PatchRules,
): AsyncGenerator<Commit> {
  let reader: CommitReader | undefined;
  try {
    for await (const lines of output)
      for (const line of lines) {
        if (line.startsWith('commit ')) {
          if (reader) yield reader.finish();
          reader = new CommitReader(headingIn(line), rules);
        } else (reader ??= new CommitReader(NO_COMMIT, rules)).take(line);
      }
  } catch (error) {
    if (reader && error instanceof GitStopped) yield reader.finish();
    throw error;
  }
  if (reader) yield reader.finish();
}

const masked = (lines: string[], path = '') =>
  maskedText(path, textOf(lines)).split('\n').slice(0, lines.length);

function headingIn(line: string) {
  const [id = '', parents = '', date = '', name = '', ...words] = line
    .slice('commit '.length)
    .split('\t');
  const [author = '', subject = ''] = masked([name, words.join(' ')]);
  const parent = parents.split(' ')[0] || undefined;
  return { id, parent, date, author, subject };
}

class CommitReader {
  private readonly commit: Commit;
  private section?: Section;
  private characters = 0;

  constructor(
    heading: typeof NO_COMMIT,
    private readonly rules: PatchRules,
  ) {
    const { prefix } = rules;
    this.commit = { ...heading, prefix, body: [], files: [], withheld: 0 };
  }

  take(line: string): void {
    const { section } = this;
    if (line.startsWith('diff --git ')) return this.open(line);
    if (!section) {
      if (line.trim()) this.commit.body.push(line);
    } else if (section.lines.length === 0 && !line.startsWith('@@'))
      takeHeader(section, line);
    else if (!line.startsWith('\\') && line !== '' && this.hasRoom(line))
      section.lines.push(line);
  }

  finish(): Commit {
    this.close();
    return { ...this.commit, body: masked(this.commit.body) };
  }

  private hasRoom({ length }: string): boolean {
    return (this.characters += length) <= MAX_COMMIT_CHARACTERS;
  }

  /** Unless a rename follows, the line holds the same name twice. */
  private open(line: string): void {
    this.close();
    const both = line.slice('diff --git '.length);
    const path = unquoted(both.slice((both.length + 1) / 2)).slice(2);
    this.section = { path, old_path: path, lines: [] };
  }

  private close(): void {
    const { section, commit, rules } = this;
    if (!section) return;
    const { path, old_path, is_link, lines } = section;
    const isShown = (it: string) => it !== '' && !rules.isWithheld(it);
    if (is_link || ![path, old_path].every(isShown))
      return void commit.withheld++;
    const cut = this.hasRoom('')
      ? []
      : ['Cut: the commit is too large. Read the file at it.'];
    commit.files.push({
      path: rules.prefix + path,
      old_path: rules.prefix + old_path,
      lines: [...maskedHunks(lines, path), ...cut],
    });
  }
}

function takeHeader(section: Section, line: string): void {
  // Following a file, git also finds the one that it was copied from.
  const [, end, name = ''] =
    /^(?:rename|copy) (from|to) (.*)/s.exec(line) ?? [];
  if (end) section[end === 'to' ? 'path' : 'old_path'] = unquoted(name);
  else if (/^(?:index \S+|.* mode) 120000$/.test(line)) section.is_link = true;
  else if (line.startsWith('Binary files '))
    section.lines.push('Not shown: it is binary, or too large to read.');
}

/** Empty for a name with a control character, which no line could hold. */
const unquoted = (name: string) =>
  !name.startsWith('"')
    ? name
    : /^"(?:[^\\]|\\["\\])*"$/.test(name)
      ? (JSON.parse(name) as string)
      : '';

/** Masked without their signs, as the lines stand in their files. */
const maskedHunks = (lines: string[], path: string) =>
  masked(
    lines.map((line) => line.slice(1)),
    path,
  ).map(
    (text, index) =>
      lines[index]?.charAt(0) + text.replace(KEY_LINE, `$1${MASK}`),
  );
