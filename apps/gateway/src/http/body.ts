import {
  jsonShapeFault,
  MAX_STEP_FILE_BYTES,
  MIB,
  Refused,
} from '@inquest/contracts';
import { readJson } from '@inquest/input';
import {
  json,
  type ErrorRequestHandler,
  type Request,
  type RequestHandler,
} from 'express';
import { isShortMessage } from './stops';

/** Room for the longest text that a field may hold, even if every character is escaped. */
export const MAX_BODY_BYTES = 2 * MIB;
/** A step also has its files, which an encoder that escapes all but ASCII makes three times as long. */
const MAX_STEP_BODY_BYTES = MAX_BODY_BYTES + 3 * MAX_STEP_FILE_BYTES;
const STEP_ROUTES = /^\/investigations(\/[^/]+\/steps)?\/?(?:\?|$)/i;

/** Their routes read the body as a stream. */
const UPLOAD = /^\/(?:sources|admin\/import)\/?(?:\?|$)/i;

/** Finding a fault's place takes many parses, and nobody types a longer body. */
const MAX_EXPLAINED_LENGTH = 65_536;

/** The parser's own message often names no place, and quotes the body. */
export const explainJsonFault: ErrorRequestHandler = (
  error,
  _request,
  _response,
  next,
) => {
  const { body } = error as { body?: unknown };
  const read =
    typeof body === 'string' && body.length <= MAX_EXPLAINED_LENGTH
      ? readJson(body)
      : undefined;
  if (!read || 'value' in read) return next(error);
  next(
    new Refused({
      code: 'malformed_request',
      message: `The body is not valid JSON: ${read.problem}.`,
    }),
  );
};

/** Reads JSON whatever its content type says, as `curl -d` calls it a form. */
const jsonUpTo = (limit: number, isMeant: (request: Request) => boolean) =>
  json({
    limit,
    type: (request) => isMeant(request as Request),
    verify(_request, _response, bytes, encoding) {
      const message = jsonShapeFault(new TextDecoder(encoding).decode(bytes));
      if (message) throw new Refused({ code: 'invalid_input', message });
    },
  });

export const shortMessageBody = jsonUpTo(MAX_BODY_BYTES, isShortMessage);

/** No body is `{}`. */
export const jsonBody: RequestHandler[] = [
  jsonUpTo(MAX_STEP_BODY_BYTES, ({ url }) => STEP_ROUTES.test(url)),
  jsonUpTo(MAX_BODY_BYTES, ({ url }) => !UPLOAD.test(url)),
  (request, _response, next) => {
    request.body ??= {};
    next();
  },
];
