import { findProgram } from '../agents/program';
import type { Connection } from '../provider';

export interface Readiness {
  lacks?: 'key' | 'url' | 'program';
  /** What was found, or how to set it up. */
  detail: string;
}

/** Whether a connection is set up. This contacts nothing and runs nothing. */
export async function readiness(connection: Connection): Promise<Readiness> {
  const { provider, url, key, key_variable, missing_variable, env } =
    connection;
  const { http, cloud, program } = provider;
  if (program) {
    return (await findProgram(program, env))
      ? { detail: `${program} is on PATH.` }
      : { lacks: 'program', detail: `Install ${program} on PATH and log in.` };
  }
  if (!http) return { detail: 'Built in: cited passages, with no model.' };
  if (!url) {
    const detail =
      cloud?.set_up ?? `Set ${http.url_variable} to the server's address.`;
    return { lacks: 'url', detail };
  }
  if (missing_variable)
    return { lacks: 'key', detail: `Set ${missing_variable}.` };
  if (key) return { detail: `${key_variable} is set.` };
  if (cloud && [undefined, http.key_variable].includes(key_variable)) {
    return {
      detail: `At ${new URL(url).origin}, with the cloud's own credentials.`,
    };
  }

  const key_is_optional =
    key_variable === undefined
      ? url !== http.default_url
      : key_variable === http.key_variable && !http.default_url;
  if (key_is_optional) return { detail: `At ${new URL(url).origin}.` };
  const missing = key_variable ?? 'its key_variable in the connections file';
  return { lacks: 'key', detail: `Set ${missing}.` };
}
