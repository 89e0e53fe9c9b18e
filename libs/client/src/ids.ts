import { Refused, runIdOf } from '@inquest/contracts';
import type { InquestClient } from './client';
import { InquestError } from './error';
import { allItems } from './pages';

/** The client's resources whose ids may be shortened. Add one, and the compiler points at what else it needs. */
const KINDS = ['runs', 'investigations'] as const;
export type Kind = (typeof KINDS)[number];

const MAX_MATCHES_NAMED = 5;

const badId = (message: string) =>
  new Refused({ code: 'invalid_input', message });

/** Finds what an id, or the start of one, stands for. The part before the dash is optional. */
export async function resolveId(
  client: InquestClient,
  typed: string,
  {
    kinds = KINDS,
    lister,
  }: {
    kinds?: readonly Kind[];
    /** What a refusal points to for ids. */
    lister: string;
  },
): Promise<{ kind: Kind; id: string }> {
  const start = runIdOf(typed.trim().toLowerCase());
  if (!start) throw badId(`The id is empty. ${lister} has ids.`);

  const matches = [];
  for (const kind of kinds) {
    // A URL drops a segment of one dot, so that would read the list.
    if (start !== '.' && (await exists(client[kind].get(start))))
      return { kind, id: start };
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
    throw badId(
      `${matches.length} ids start with "${typed}". Type more of one, such as:\n  ${named.join('\n  ')}`,
    );
  }
  if (match) return match;
  throw new Refused({
    code: 'not_found',
    message: `Nothing was found with the id "${typed}". ${lister} shows what there is.`,
  });
}

async function exists(read: Promise<unknown>): Promise<boolean> {
  try {
    await read;
    return true;
  } catch (error) {
    if (error instanceof InquestError && error.problem.code === 'not_found')
      return false;
    throw error;
  }
}
