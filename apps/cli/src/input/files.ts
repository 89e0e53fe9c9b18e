import {
  MAX_INCLUDED_BYTES,
  MAX_INCLUDED_FILES,
  Refused,
} from '@inquest/contracts';
import { sum } from '@inquest/prelude';
import { secretFileRefusal } from '@inquest/secrets';
import { pastIncludeLimit, unpack } from '@inquest/unpack';
import { createReadStream } from 'node:fs';
import { readdir, stat } from 'node:fs/promises';
import { basename, join, relative, sep } from 'node:path';
import { refusalCode, wrongUsage } from '../exit';
import { notify } from '../terminal/screen';
import { absolutePath, unreadable } from './path';

export interface Included {
  name: string;
  /** Unset for standard input. */
  path?: string;
  /** Unpacked. A pipe can be read only once, so the gateway alone measures it. */
  bytes?: number;
}

/** Reads every file through before anything is sent, so that a bad one is refused at once. */
export async function findFiles(include: string[]): Promise<Included[]> {
  const found = new Map<string | undefined, Included>();
  for (const typed of include) {
    for await (const each of filesAt(typed)) {
      found.set(each.path, each);
      if (
        sum([...found.values()], ({ bytes = 0 }) => bytes) > MAX_INCLUDED_BYTES
      )
        throw pastIncludeLimit(`With ${each.name}, the files add up`);
      if (found.size > MAX_INCLUDED_FILES)
        throw wrongUsage(
          `A run may include at most ${MAX_INCLUDED_FILES} files. Name fewer, or join them into one.`,
        );
    }
  }
  return [...found.values()];
}

async function* filesAt(typed: string): AsyncGenerator<Included, void, void> {
  if (typed === '-') return yield { name: 'stdin' };
  if (typed.trim() === '') throw wrongUsage('--include needs a path.');
  const path = absolutePath(typed);
  const inside = relative('.', path).split(sep).join('/');
  const name = /^(?:\.\.(?:\/|$)|$)/.test(inside) ? basename(path) : inside;
  const stats = await stat(path).catch(unreadable(path));
  if (stats.isFile()) return yield await measure(name, path);
  // A shell's `<(command)` has only a number for a name.
  if (!stats.isDirectory())
    return yield { name: name.replace(/^\d+$/, 'pipe'), path };
  let isEmpty = true;
  for await (const each of filesIn(name, path)) {
    isEmpty = false;
    yield each;
  }
  if (isEmpty) throw wrongUsage(`${path} holds no text file to include.`);
}

/** What a folder happens to hold beside text is left out, and named. */
async function* filesIn(
  name: string,
  path: string,
): AsyncGenerator<Included, void, void> {
  const entries = await readdir(path, { withFileTypes: true }).catch(
    unreadable(path),
  );
  for (const entry of entries.sort((a, b) => (a.name < b.name ? -1 : 1))) {
    const inner = [`${name}/${entry.name}`, join(path, entry.name)] as const;
    if (entry.name === '.git') continue;
    try {
      if (entry.isDirectory()) yield* filesIn(...inner);
      else if (entry.isFile()) yield await measure(...inner);
      else notify(`Left out ${inner[0]}: it is a link or a special file.`);
    } catch (error) {
      const code = refusalCode(error);
      if (code !== 'not_text' && code !== 'secret_file') throw error;
      const cause =
        code === 'not_text' ? 'is not text' : 'may hold credentials';
      notify(`Left out ${inner[0]}: it ${cause}.`);
    }
  }
}

async function measure(name: string, path: string): Promise<Included> {
  // A file outside this folder goes by its last name, which hides a home such as `.ssh`.
  const refusal = secretFileRefusal(path.split(sep).join('/'));
  if (refusal) throw new Refused(refusal);
  let bytes = 0;
  try {
    for await (const piece of unpack(name, createReadStream(path)))
      bytes += piece.length;
  } catch (error) {
    unreadable(path)(error);
  }
  return { name, path, bytes };
}
