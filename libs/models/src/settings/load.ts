import { ProfileId, type Profile } from '@inquest/contracts';
import { decodeText } from '@inquest/text';
import { readFileSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { z } from 'zod';
import { parseJson } from '../json';
import type { Env } from '../provider';
import { invalidConnections, type SourceFile } from './connections-file';
import { parseSettings, type Settings } from './settings';
import { variable } from './variable';

const ProfileFile: z.ZodType<Profile> = z.object({
  env: z.record(z.string(), z.string()),
  connections: z.object({ path: z.string(), text: z.string() }).optional(),
});

export function ownSettings(env: Env): Settings {
  const path = variable(env, 'INQUEST_CONNECTIONS');
  return parseSettings(env, path ? connectionsFile(path) : undefined);
}

function connectionsFile(path: string): SourceFile {
  try {
    return { path, text: decodeText(readFileSync(path)) };
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    throw invalidConnections(
      `INQUEST_CONNECTIONS names ${path}, which cannot be read (${code}). Correct the path or unset it.`,
      'INQUEST_CONNECTIONS',
    );
  }
}

/** Read afresh each time, so that removing a profile ends the use of its keys. */
export async function profileSettings(env: Env, id: string): Promise<Settings> {
  const folder = env.INQUEST_PROFILES_DIR;
  const text =
    folder && ProfileId.safeParse(id).success
      ? await readFile(join(folder, `${id}.json`), 'utf8').catch(() => '')
      : '';
  const profile = ProfileFile.safeParse(parseJson(text)).data;
  if (!profile) {
    throw invalidConnections(
      'The executor no longer has the connection settings of that terminal. Run the command again from a terminal where the model is set up.',
      'profile_id',
    );
  }
  return parseSettings(profile.env, profile.connections);
}
