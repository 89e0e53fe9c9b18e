import { isObject } from '@inquest/prelude';
import { z } from 'zod';
import { classify } from '../faults/classify';
import { Fault } from '../faults/fault';
import { mended, parseJson } from '../json';
import type { Body } from './body';

interface HttpResponse {
  status: number;
  headers: Record<string, string | string[] | undefined>;
  text: string;
  body: Body;
}

const ErrorObject = z.object({
  message: z.string().optional().catch(undefined),
  /** OpenRouter and Gemini repeat the HTTP status here. */
  code: z.coerce.number().min(400).max(599).optional().catch(undefined),
  /** OpenRouter's own message says only that the provider failed. */
  metadata: z.object({ raw: z.string() }).optional().catch(undefined),
});

/** Groq refuses a call that its model wrote badly, so the model has run. */
const BAD_CALL = /tool_use_failed|output_parse_failed/;
/** Enough of an error to tell its cause by. */
const MAX_ERROR_CHARACTERS = 16_384;

export function responseFault(response: HttpResponse): Fault | undefined {
  const { status, body } = response;
  const text = response.text.slice(0, MAX_ERROR_CHARACTERS);
  const [json] = body.values;
  const error = mended(errorIn(body.values.find(errorIn)));
  const said = JSON.stringify(error ?? '').slice(0, MAX_ERROR_CHARACTERS);
  const retry_after_ms = retryAfterMs({ ...response, text });
  if (BAD_CALL.test(said)) return new Fault({ cause: 'malformed_reply' });
  if (status >= 400) {
    return new Fault({
      cause: classify(text, status),
      status,
      detail: describe(error ?? json).message ?? complaint(json),
      // After any other 5xx, the model may have run before the failure.
      unserved: status < 500 ? status !== 408 : [503, 529].includes(status),
      retry_after_ms,
    });
  }
  if (status >= 300) {
    return new Fault({
      cause: 'bad_request',
      status,
      message:
        "The server redirects, and a key is never sent on. Set the connection's URL to the final address.",
      unserved: true,
    });
  }
  if (error !== undefined) {
    const { message, code } = describe(error);
    // Inside a 200 the model may have run, unless a stream opens by turning the request away.
    const unserved =
      body.is_stream &&
      errorIn(json) !== undefined &&
      /overloaded|rate.limit/i.test(said);
    return new Fault({
      cause: classify(said, code),
      detail: message,
      unserved,
      retry_after_ms,
    });
  }
  if (body.frames || isObject(json)) return undefined;
  return new Fault({
    cause: 'server_error',
    status,
    message: "The reply is not JSON. Check the connection's URL.",
  });
}

function errorIn(json: unknown): unknown {
  if (!isObject(json)) return undefined;
  const [choice] = [json.choices].flat();
  const holder = [json, choice, json.response]
    .filter(isObject)
    .find(({ error }) => error);
  return holder?.error ?? (json.type === 'error' ? json : undefined);
}

function describe(error: unknown): { message?: string; code?: number } {
  if (typeof error === 'string') return { message: error };
  const { message, code, metadata } = ErrorObject.safeParse(error).data ?? {};
  if (!metadata) return { message, code };
  const [inner] = [parseJson(metadata.raw)].flat();
  const reason = describe(errorIn(inner) ?? inner).message ?? metadata.raw;
  return { message: `${message}: ${reason}`, code };
}

/** Servers built on FastAPI, Mistral's among them, list the fields that they refuse. */
function complaint(json: unknown): string | undefined {
  const listed = isObject(json) ? (json.detail ?? json.message) : undefined;
  return listed === undefined
    ? undefined
    : JSON.stringify(
        mended(listed, (key, value) => (key === 'input' ? undefined : value)),
      );
}

function retryAfterMs({ headers, text }: HttpResponse): number | undefined {
  const header = String(headers['retry-after']);
  const candidates = [
    Number(headers['retry-after-ms']),
    Number(header) * 1000,
    Date.parse(header) - Date.now(),
    // Gemini's RetryInfo.
    Number(/"retryDelay":\s*"([\d.]+)s"/.exec(text)?.[1]) * 1000,
  ];
  const wait_ms = candidates.find(Number.isFinite);
  return wait_ms === undefined ? undefined : Math.max(0, Math.ceil(wait_ms));
}
