import { MIB } from '@inquest/contracts';
import { DEFAULT_MAX_WAIT_MS } from '@inquest/rules/attempt';
import { Environment, numberFrom } from '@inquest/service';
import { DEFAULT_INDEX_MIB, type WorkspaceOptions } from '@inquest/workspace';
import { Injectable } from '@nestjs/common';
import { tmpdir } from 'node:os';
import { delimiter, isAbsolute, join } from 'node:path';
import { z } from 'zod';

/** Hosts, with commas or spaces between them. HTTPS is meant unless `http://` is written. */
const hosts = (example: string, isValid: (url: URL) => boolean) =>
  z
    .string()
    .default('')
    .transform((list) =>
      list
        .split(/[\s,]+/)
        .filter(Boolean)
        .map((host) => (host.includes('://') ? host : `https://${host}`)),
    )
    .refine(
      (urls) =>
        urls.every(
          (url) =>
            /^https?:\/\/[^/*]+\/?$/i.test(url) &&
            URL.canParse(url) &&
            isValid(new URL(url)),
        ),
      { error: `must be a list such as ${example}, with no paths` },
    )
    .transform((urls) => urls.map((url) => new URL(url)));

const Folder = z
  .string()
  .refine(isAbsolute, { error: 'must be an absolute path' });

export const Variables = z.object({
  INQUEST_MAX_AGENTS: numberFrom(1, 10_000)
    .int()
    .default(6)
    .describe('Slots: how many agents one replica runs at once.'),
  INQUEST_LEASE_SECONDS: numberFrom(1, 3600)
    .default(30)
    .describe('How long a dead replica keeps its jobs.'),
  INQUEST_MODEL_WAIT_SECONDS: numberFrom(0, 86_400)
    .default(DEFAULT_MAX_WAIT_MS / 1000)
    .describe(
      'How long a job waits for a failing model before its run pauses.',
    ),
  INQUEST_WORKSPACE_ROOTS: z
    .string()
    .default('')
    .transform((roots) => roots.split(delimiter).filter(Boolean))
    .refine((roots) => roots.every(isAbsolute), {
      error: `must be absolute paths with "${delimiter}" between them`,
    })
    .describe(
      'Folders that may be workspaces, separated by `:`. The local stack allows `/`.',
    ),
  INQUEST_GIT_HOSTS: hosts(
    'github.com,git.example.com',
    (url) => !url.username,
  ).describe(
    'Hosts that repositories may be fetched from. Write `http://HOST` to allow plain HTTP.',
  ),
  INQUEST_GIT_CREDENTIALS: hosts(
    'USER:TOKEN@github.com',
    (url) => !!url.password,
  ).describe('A list of `USER:TOKEN@HOST`, percent-encoded as in a URL.'),
  INQUEST_CACHE_DIR: Folder.optional().describe(
    'Where checkouts are cached, in place of the temporary folder. Keep it outside the workspace roots.',
  ),
  INQUEST_CACHE_MIB: numberFrom(1, 10_000_000)
    .default(2048)
    .describe(
      'The size of that cache, and of the saved indexes. A larger commit is refused.',
    ),
  INQUEST_INDEX_DIR: Folder.optional().describe(
    'Where search indexes are saved, in place of the cache.',
  ),
  INQUEST_INDEX_MIB: numberFrom(1, 1_000_000)
    .default(DEFAULT_INDEX_MIB)
    .describe('The memory that search indexes share.'),
});

@Injectable()
export class ExecutorSettings {
  readonly slots: number;
  readonly lease_ms: number;
  readonly max_wait_ms: number;
  readonly workspaces: WorkspaceOptions;

  constructor(environment: Environment) {
    const variables = environment.read(Variables);
    this.slots = variables.INQUEST_MAX_AGENTS;
    this.lease_ms = variables.INQUEST_LEASE_SECONDS * 1000;
    this.max_wait_ms = variables.INQUEST_MODEL_WAIT_SECONDS * 1000;
    const cache = {
      folder: variables.INQUEST_CACHE_DIR ?? tmpdir(),
      max_bytes: variables.INQUEST_CACHE_MIB * MIB,
    };
    this.workspaces = {
      roots: variables.INQUEST_WORKSPACE_ROOTS,
      git: {
        origins: variables.INQUEST_GIT_HOSTS.map(({ origin }) => origin),
        credentials: variables.INQUEST_GIT_CREDENTIALS,
        env: environment.variables,
      },
      cache,
      indexes: {
        memory_bytes: variables.INQUEST_INDEX_MIB * MIB,
        disk: {
          folder:
            variables.INQUEST_INDEX_DIR ??
            join(cache.folder, `inquest-indexes-${process.getuid?.() ?? 0}`),
          max_bytes: cache.max_bytes,
        },
      },
    };
  }
}
