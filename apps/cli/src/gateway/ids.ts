import type { InquestClient } from '@inquest/client';
import { Refused, runIdOf } from '@inquest/contracts';
import { refusalCode, wrongUsage } from '../exit';
import { PROGRAM } from '../terminal/phrases';
import { allItems } from './pages';

/**
 * The client's resources that `show` and `events` take an id of. Add one here, and the compiler
 * points at what else it needs.
 */
const KINDS = ['runs', 'investigations'] as const;
export type Kind = (typeof KINDS)[number];

const MAX_MATCHES_NAMED = 5;

/** Finds what an id, or the start of one, stands for. The part before the dash is optional. */
export async function findId(
  client: InquestClient,
  typed: string,
  kinds: readonly Kind[] = KINDS,
): Promise<{ kind: Kind; id: string }> {
  const start = runIdOf(typed.trim().toLowerCase());
  if (!start) throw wrongUsage(`The id is empty. \`${PROGRAM} list\` has ids.`);

  const matches = [];
  for (const kind of kinds) {
    if (await exists(client[kind].get(start))) return { kind, id: start };
    for (const { id } of await allItems<{ id: string }>(client[kind].list)) {
      const forms = [id, id.replace(/^[a-z]+-/, '')];
      if (forms.some((form) => form.startsWith(start))) {
        matches.push({ kind, id });
      }
    }
  }

  const [match, another] = matches;
  if (another) {
    const named = matches.slice(0, MAX_MATCHES_NAMED).map(({ id }) => id);
    throw wrongUsage(
      `${matches.length} ids start with "${typed}". Type more of one, such as:\n  ${named.join('\n  ')}`,
    );
  }
  if (match) return match;
  throw new Refused({
    code: 'not_found',
    message: `Nothing was found with the id "${typed}". \`${PROGRAM} list\` shows what there is.`,
  });
}

export async function findRunId(client: InquestClient, typed: string) {
  return (await findId(client, typed, ['runs'])).id;
}

async function exists(read: Promise<unknown>): Promise<boolean> {
  try {
    await read;
    return true;
  } catch (error) {
    if (refusalCode(error) === 'not_found') return false;
    throw error;
  }
}
