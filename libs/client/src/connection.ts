import type { Problem } from '@inquest/contracts';
import { foreignReply, InquestError, unreachable } from './error';
import { repeat } from './repeat';

/** The part of `fetch` that the client uses. */
export type Fetch = (
  url: string,
  request: {
    method: string;
    headers: Record<string, string>;
    body?: string | ReadableStream<Uint8Array>;
    duplex?: 'half';
    signal?: AbortSignal;
  },
) => Promise<Pick<Response, 'status' | 'text' | 'body'>>;

export interface ClientOptions {
  /** The gateway's address, without `/v1`. */
  url: string;
  api_key: string;
  fetch?: Fetch;
}

export interface PostOptions {
  /** Default: a new one. Pass your own to repeat a call safely after a crash. */
  idempotency_key?: string;
}

type Query = Record<string, string | string[] | number | boolean | undefined>;
type Request = Parameters<Fetch>[1];

const REPEAT_DELAYS_MS = [100, 400, 1500];

/** A path whose values stay single segments, whatever they hold. */
export const route = (parts: TemplateStringsArray, ...values: string[]) =>
  String.raw(parts, ...values.map(encodeURIComponent));

/** Requests to one gateway. Each is safe to repeat, so a passing fault is tried again. */
export class Connection {
  readonly url: string;

  constructor(private readonly options: ClientOptions) {
    this.url = options.url.replace(/(\/v1)?\/*$/, '');
  }

  get<Body>(path: string, query: Query = {}, signal?: AbortSignal) {
    return this.json<Body>(path + queryString(query), {
      method: 'GET',
      headers: {},
      signal,
    });
  }

  delete<Body>(path: string) {
    return this.json<Body>(path, { method: 'DELETE', headers: {} });
  }

  post<Body>(
    path: string,
    body: object,
    options: PostOptions = {},
    headers: Record<string, string> = {},
  ) {
    return this.json<Body>(path, {
      method: 'POST',
      headers: {
        ...headers,
        'content-type': 'application/json',
        'idempotency-key': options.idempotency_key ?? randomKey(),
      },
      body: JSON.stringify(body),
    });
  }

  /** One try, because a stream can be read only once. */
  async upload<Body>(
    path: string,
    query: Query,
    body: ReadableStream<Uint8Array>,
  ) {
    const request: Request = {
      method: 'POST',
      headers: { 'content-type': 'application/octet-stream' },
      body,
      duplex: 'half',
    };
    const response = await this.open(path + queryString(query), request);
    return this.read<Body>(response, request);
  }

  /** One try, with the body left unread. */
  async open(path: string, request: Request) {
    const { api_key, fetch = globalThis.fetch } = this.options;
    const headers = {
      accept: 'application/json',
      authorization: `Bearer ${api_key}`,
      ...request.headers,
    };
    const response = await this.reach(
      fetch(`${this.url}/v1${path}`, { ...request, headers }),
      request.signal,
    );
    if (response.status < 300) return response;

    const problem = await this.read<Partial<Problem> | null>(response, request);
    throw problem?.code && problem.detail
      ? new InquestError(problem as Problem)
      : foreignReply(this.url, response.status);
  }

  /** What `/readyz` holds against the gateway. A proxy may keep that route from callers. */
  async problems(): Promise<string[]> {
    const { fetch = globalThis.fetch } = this.options;
    const request = { method: 'GET', headers: {} };
    const response = await this.reach(fetch(`${this.url}/readyz`, request));
    if (response.status !== 503) {
      // An unread reply would hold its connection, and with it the process.
      await this.reach(response.text());
      return [];
    }
    const body = await this.read<{ problems?: string[] }>(response, request);
    return body.problems ?? [];
  }

  /** Names the gateway when the network fails. An abort stays an abort. */
  async reach<Result>(step: Promise<Result>, signal?: AbortSignal) {
    try {
      return await step;
    } catch (error) {
      signal?.throwIfAborted();
      throw unreachable(this.url, error);
    }
  }

  private json<Body>(path: string, request: Request): Promise<Body> {
    return repeat(
      async () => this.read<Body>(await this.open(path, request), request),
      REPEAT_DELAYS_MS,
      request.signal,
    );
  }

  private async read<Body>(
    response: Awaited<ReturnType<Fetch>>,
    { signal }: Request,
  ): Promise<Body> {
    const text = await this.reach(response.text(), signal);
    try {
      return JSON.parse(text) as Body;
    } catch {
      throw foreignReply(this.url, response.status);
    }
  }
}

function queryString(query: Query): string {
  const search = new URLSearchParams();
  for (const [name, value] of Object.entries(query)) {
    for (const each of [value ?? []].flat()) search.append(name, String(each));
  }
  return search.size > 0 ? `?${search.toString()}` : '';
}

// Browsers withhold `crypto.randomUUID` from pages served over plain HTTP.
export const randomKey = () =>
  crypto.getRandomValues(new Uint32Array(4)).join('-');
