import { isObject } from '@inquest/prelude';
import { z } from 'zod';
import { classify } from '../faults/classify';
import { Fault } from '../faults/fault';

interface HttpResponse {
  status: number;
  headers: Record<string, string | string[] | undefined>;
  text: string;
  json: unknown;
}

const ErrorObject = z.object({
  message: z.string().optional().catch(undefined),
  /** OpenRouter and Gemini repeat the HTTP status here. */
  code: z.coerce.number().min(400).max(599).optional().catch(undefined),
});

export function responseFault(response: HttpResponse): Fault | undefined {
  const { status, text, json } = response;
  const error = errorIn(json);
  const retry_after_ms = retryAfterMs(response);
  if (status >= 400) {
    return new Fault({
      cause: classify(text, status),
      status,
      detail: describe(error ?? json).message,
      // A proxy's bare 503 may come after the provider began; the provider's own does not.
      unserved:
        status < 500
          ? status !== 408
          : [503, 529].includes(status) && error !== undefined,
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
    // Inside a 200, the model may already have run.
    const { message, code } = describe(error);
    const cause = classify(JSON.stringify(error), code);
    return new Fault({ cause, detail: message, retry_after_ms });
  }
  if (isObject(json)) return undefined;
  return new Fault({
    cause: 'server_error',
    status,
    message: "The reply is not JSON. Check the connection's URL.",
  });
}

function errorIn(json: unknown): unknown {
  if (Array.isArray(json)) return errorIn(json[0]);
  if (!isObject(json)) return undefined;
  return json.error || errorIn(json.choices);
}

const describe = (error: unknown): z.infer<typeof ErrorObject> =>
  typeof error === 'string'
    ? { message: error }
    : (ErrorObject.safeParse(error).data ?? {});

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
