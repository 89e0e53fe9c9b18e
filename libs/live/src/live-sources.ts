import { Refused, type WorkspaceRef } from '@inquest/contracts';
import { abridge, decodeText } from '@inquest/text';
import { readFile } from 'node:fs/promises';
import { dirname, resolve } from 'node:path';
import type { Variables } from './credentials';
import { LiveSource } from './live-source';
import { readSourcesFile, type SourceEntry } from './sources-file';

/** Counts a request against a source's limit. False if there is no room for it. */
export type TakeRequest = (
  source: string,
  per_minute: number,
) => Promise<boolean>;

export interface Asker {
  workspace?: WorkspaceRef;
  /** A key that is restricted to some workspaces, a channel or an alert rule. */
  is_restricted: boolean;
}

const spelling = (git_url: string) => git_url.replace(/(?:\.git)?\/*$/, '');

export const mayUse = (
  { workspaces }: Pick<LiveSource, 'workspaces'>,
  { workspace, is_restricted }: Asker,
): boolean =>
  !is_restricted ||
  workspaces.some(
    (listed) =>
      listed === '*' ||
      listed === workspace?.id ||
      listed.replace(/\/+$/, '') === workspace?.path ||
      (!!workspace?.git_url &&
        spelling(listed) === spelling(workspace.git_url)),
  );

const refusal = (message: string) =>
  new Refused({ code: 'invalid_input', field: 'live', message });

/** The sources that the operator names. The file is read for each use, so an edit needs no restart. */
export class LiveSources {
  constructor(
    private readonly variables: Variables,
    private readonly takeRequest: TakeRequest,
  ) {}

  async all(): Promise<LiveSource[]> {
    const path = this.variables.INQUEST_LIVE_SOURCES?.trim();
    if (!path) return [];
    const fault = (problem: string) =>
      refusal(`INQUEST_LIVE_SOURCES (${path}): ${problem}`);
    const bytes = await readFile(path).catch(({ code }: { code: string }) => {
      throw fault(`it cannot be read (${code}).`);
    });
    const read = readSourcesFile(decodeText(bytes));
    if ('refusal' in read) throw fault(read.refusal.message);
    return read.value.map((entry) => this.open(entry, dirname(path)));
  }

  /** One that is not the asker's is refused like one that does not exist. */
  async named(name: string, asker: Asker): Promise<LiveSource> {
    const all = await this.all();
    if (all.length === 0)
      throw refusal(
        'There are no live sources. Set INQUEST_LIVE_SOURCES for the executor. For the local stack, then run: inquest down',
      );
    const own = all.filter((source) => mayUse(source, asker));
    const source = own.find((each) => each.name === name);
    if (source) return source;
    const whose = asker.is_restricted ? ' that lists this workspace' : '';
    const others = own.map((each) => each.name).join(', ');
    throw refusal(
      `There is no live source ${abridge(name, 80)}${whose}.${others && ` Choose from: ${others}.`}`,
    );
  }

  private open(entry: SourceEntry, folder: string): LiveSource {
    const { name, settings } = entry;
    const { token_file, ca_file, max_requests_per_minute: limit } = settings;
    return new LiveSource(entry, {
      settings: {
        ...settings,
        token_file: token_file && resolve(folder, token_file),
        ca_file: ca_file && resolve(folder, ca_file),
      },
      variables: this.variables,
      admit: async () => {
        if (await this.takeRequest(name, limit)) return;
        throw new Refused({
          code: 'rate_limited',
          message: `It has had its ${limit} requests for this minute (max_requests_per_minute).`,
          retry_after_seconds: Math.ceil(60 / limit),
        });
      },
    });
  }
}
