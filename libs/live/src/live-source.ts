import {
  Refused,
  type FiringAlert,
  type LiveSourceView,
  type LiveWindow,
} from '@inquest/contracts';
import { isGap } from './fault';
import { Http, type HttpOptions } from './http';
import { replyText, type ReplyText } from './reply';
import type { Asking, SourceType } from './source-type';
import type { SourceEntry } from './sources-file';

interface AskOptions {
  /** For what has no name of its own, such as a ratio of two metrics. */
  name?: string;
  is_brief?: boolean;
  signal?: AbortSignal;
}

/** One entry of the operator's file, ready to be asked. */
export class LiveSource {
  readonly name: string;
  private readonly type: SourceType;

  constructor(
    { name, type }: SourceEntry,
    private readonly access: HttpOptions,
  ) {
    this.name = name;
    this.type = type;
  }

  get language(): string {
    return this.type.language;
  }

  get workspaces(): string[] {
    return this.access.settings.workspaces;
  }

  opening(alert?: FiringAlert): Record<string, string> {
    return this.type.opening(this.access.settings, alert);
  }

  /** A refusal names the source. */
  async ask(
    query: string,
    window: LiveWindow,
    { name = 'result', is_brief, signal }: AskOptions = {},
  ): Promise<ReplyText> {
    const asking = { ...this.asking(window, signal), is_brief };
    try {
      return replyText(await this.type.ask(query, asking, name));
    } catch (error) {
      if (!isGap(error)) throw error;
      const message = `The live source ${this.name} gave no reply. ${error.message}`;
      throw new Refused({ ...error.refusal, message });
    }
  }

  /** A fault is passed over here, since the pull that follows meets it and names it. */
  async alertOnset(alert: FiringAlert, window: LiveWindow) {
    try {
      return await this.type.alertOnset?.(alert, this.asking(window));
    } catch (error) {
      if (!isGap(error)) throw error;
      return undefined;
    }
  }

  async check(window: LiveWindow): Promise<LiveSourceView> {
    const named = { name: this.name, type: this.access.settings.type };
    try {
      const detail = await this.type.check(this.asking(window));
      return { ...named, ok: true, detail };
    } catch (error) {
      if (!isGap(error)) throw error;
      return { ...named, ok: false, detail: error.message };
    }
  }

  private asking(window: LiveWindow, signal?: AbortSignal): Asking {
    const { settings } = this.access;
    return { settings, window, http: new Http({ ...this.access, signal }) };
  }
}
