import { jsonOrText, MIB } from '@inquest/contracts';
import { dispatcherFor } from '@inquest/outbound';
import { isObject } from '@inquest/prelude';
import { MASK, maskSecrets } from '@inquest/secrets';
import { abridge, printable } from '@inquest/text';
import type { z } from 'zod';
import { credentialsOf, type Variables } from './credentials';
import { badQuery, sourceFault } from './fault';
import type { CommonSettings } from './settings';

const MAX_RESPONSE_BYTES = 16 * MIB;
const MAX_ERROR_CHARACTERS = 400;

type Parameters = Record<string, string | number | undefined>;

export interface HttpOptions {
  settings: CommonSettings;
  variables: Variables;
  /** Refuses a request that the source's limit has no room for. */
  admit: () => Promise<void>;
  signal?: AbortSignal;
}

/** The only way to a source: GET, at the operator's address. All its requests share one deadline. */
export class Http {
  private readonly deadline: AbortSignal;

  constructor(private readonly options: HttpOptions) {
    this.deadline = AbortSignal.timeout(
      options.settings.timeout_seconds * 1000,
    );
  }

  async json<Body>(
    schema: z.ZodType<Body>,
    path: string,
    parameters?: Parameters,
  ): Promise<Body> {
    const text = await this.text(path, parameters);
    try {
      return schema.parse(JSON.parse(text));
    } catch {
      throw sourceFault(
        `Its answer is not that of ${this.options.settings.type}. Check its url.`,
      );
    }
  }

  async text(path: string, parameters: Parameters = {}): Promise<string> {
    const { settings, variables, admit, signal } = this.options;
    const url = new URL(settings.url.replace(/\/+$/, '') + path);
    for (const [name, value] of Object.entries(parameters))
      if (value !== undefined) url.searchParams.set(name, String(value));
    const { headers, secrets } = await credentialsOf(settings, variables);
    const dispatcher = await dispatcherFor(variables, settings.ca_file);
    await admit();
    // It follows no redirect, which could lead to a host that the operator did not name.
    const { status, text } = await dispatcher
      .request({
        method: 'GET',
        origin: url.origin,
        path: url.pathname + url.search,
        headers,
        signal: AbortSignal.any([this.deadline, ...(signal ? [signal] : [])]),
      })
      .then(async ({ statusCode, body }) => ({
        status: statusCode,
        text: await textOf(body),
      }))
      .catch((error: unknown) => {
        signal?.throwIfAborted();
        throw sourceFault(this.causeOf(error));
      });
    if (text === undefined)
      throw badQuery(
        `Its answer is over ${MAX_RESPONSE_BYTES / MIB} MiB. Narrow or aggregate the query.`,
      );
    if (status < 300) return text;
    // A proxy's error page may repeat the request's headers.
    const safe = secrets.reduce((it, each) => it.replaceAll(each, MASK), text);
    throw refusalOf(status, safe);
  }

  private causeOf(error: unknown): string {
    if (this.deadline.aborted)
      return `It gave no answer within ${this.options.settings.timeout_seconds} s (timeout_seconds).`;
    const { code = 'no valid answer' } = error as { code?: string };
    return /CERT|SIGNATURE/.test(code)
      ? `Its certificate is not trusted (${code}). Name its authority in ca_file.`
      : `It cannot be reached (${code}).`;
  }
}

/** Undefined for a body that is too large. */
async function textOf(body: AsyncIterable<Buffer>) {
  const parts: Buffer[] = [];
  let bytes = 0;
  for await (const part of body) {
    bytes += part.length;
    if (bytes > MAX_RESPONSE_BYTES) return undefined;
    parts.push(part);
  }
  return Buffer.concat(parts).toString();
}

function refusalOf(status: number, text: string) {
  if (status < 400)
    return sourceFault(
      `It answered ${status}, a redirect, which is not followed. Set its url to the final address.`,
    );
  const body = jsonOrText(text);
  const stated = isObject(body) && (body.error ?? body.message);
  const said = abridge(
    printable(maskSecrets(typeof stated === 'string' ? stated : text).text),
    MAX_ERROR_CHARACTERS,
  );
  const message = `It answered ${status}${said ? `: ${said}` : '.'}`;
  return [400, 422].includes(status) ? badQuery(message) : sourceFault(message);
}
