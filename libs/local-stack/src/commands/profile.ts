import { profileVariables, Refused, type Profile } from '@inquest/contracts';
import { decodeText } from '@inquest/text';
import { createHash, randomUUID } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { readText, writePrivate } from '../home/files';
import { homeOf, withAbsolutePaths, type Environment } from '../home/paths';

/** Leaves this terminal's connection settings for the executor. Equal settings give the same id. */
export async function saveProfile(options: {
  env: Environment;
}): Promise<string> {
  const env = withAbsolutePaths(options.env);
  const connections = await readConnections(env.INQUEST_CONNECTIONS);
  const variables = profileVariables(connections?.text).flatMap((name) => {
    const value = env[name];
    return value ? [[name, value] as const] : [];
  });
  const profile: Profile = { env: Object.fromEntries(variables), connections };
  const text = JSON.stringify(profile);

  const { profiles } = homeOf(env);
  // The id enters events. Without the salt it would let a reader check guesses at a key.
  const id = createHash('sha256')
    .update(saltOf(profiles))
    .update(text)
    .digest('hex')
    .slice(0, 32);
  const file = join(profiles, `${id}.json`);
  if (readText(file) !== text) writePrivate(file, text);
  return id;
}

function saltOf(profiles: string): string {
  const file = join(profiles, 'salt');
  const salt = readText(file);
  if (salt) return salt;
  // If two first commands race, one merely saves its profile under a second id.
  writePrivate(file, randomUUID());
  return saltOf(profiles);
}

async function readConnections(
  path: string | undefined,
): Promise<Profile['connections']> {
  if (!path) return undefined;
  try {
    return { path, text: decodeText(await readFile(path)) };
  } catch (error) {
    throw new Refused({
      code: 'invalid_connections',
      message: `Cannot read the connections file ${path} (${(error as NodeJS.ErrnoException).code}). Correct INQUEST_CONNECTIONS, or unset it.`,
      field: 'INQUEST_CONNECTIONS',
    });
  }
}
