import {
  MAX_JSON_DEPTH,
  MAX_STEP_FILE_BYTES,
  MIB,
  Refused,
} from '@inquest/contracts';
import { nestsDeeperThan } from '@inquest/prelude';
import { json, type RequestHandler } from 'express';

/** Room for the longest text that a field may hold, even if every character is escaped. */
const MAX_BODY_BYTES = 2 * MIB;
/** A step also has its files, which an encoder that escapes all but ASCII makes three times as long. */
const MAX_STEP_BODY_BYTES = MAX_BODY_BYTES + 3 * MAX_STEP_FILE_BYTES;
const STEP_ROUTES = /^\/investigations(\/[^/]+\/steps)?\/?(?:\?|$)/i;

/** Their routes read the body as a stream. */
const UPLOAD = /^\/(?:sources|admin\/import)\/?(?:\?|$)/i;

/** Reads JSON whatever its content type says, as `curl -d` calls it a form. No body is `{}`. */
export const jsonBody: RequestHandler[] = [
  json({
    limit: MAX_STEP_BODY_BYTES,
    type: ({ url = '' }) => STEP_ROUTES.test(url),
  }),
  json({ limit: MAX_BODY_BYTES, type: ({ url = '' }) => !UPLOAD.test(url) }),
  (request, _response, next) => {
    request.body ??= {};
    if (!nestsDeeperThan(request.body, MAX_JSON_DEPTH)) return next();
    next(
      new Refused({
        code: 'invalid_input',
        message: `JSON may nest at most ${MAX_JSON_DEPTH} levels deep.`,
      }),
    );
  },
];
