import type { FiringAlert, LiveWindow } from '@inquest/contracts';
import type { z } from 'zod';
import type { Http } from './http';
import type { Reply } from './reply';
import type { CommonSettings } from './settings';

export interface Asking<Settings = CommonSettings> {
  settings: Settings;
  http: Http;
  window: LiveWindow;
  /** For an agent, who pays for every line: fewer of them, and a series on one. */
  is_brief?: boolean;
}

/** One product that can be read live. To add one, write a file in `types`, and list it in `types.ts`. */
export interface SourceType<Settings extends CommonSettings = CommonSettings> {
  /** What an agent is told to write its queries in. */
  language: string;
  settings: z.ZodType<Settings>;
  /** What a run pulls at its start: a query for each file. */
  opening(settings: Settings, alert?: FiringAlert): Record<string, string>;
  /** `name` is the file's, and names what has no name of its own. */
  ask(query: string, asking: Asking<Settings>, name: string): Promise<Reply>;
  /** Proves the address, the credentials and the rights, and says what it found. */
  check(asking: Asking<Settings>): Promise<string>;
  /** When the alert's condition began to hold, which may be minutes before it fired. */
  alertOnset?(
    alert: FiringAlert,
    asking: Asking<Settings>,
  ): Promise<number | undefined>;
}

export const defineSourceType = <Settings extends CommonSettings>(
  type: SourceType<Settings>,
): SourceType<Settings> => type;
