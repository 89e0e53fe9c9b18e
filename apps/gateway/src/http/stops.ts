import { KIB } from '@inquest/contracts';
import { parseMessage } from '@inquest/rules/session';
import type { Request } from 'express';
import { z } from 'zod';

const STOP_ROUTE =
  /^\/(?:runs\/[^/]+\/(?:cancel|pause)|keys\/[^/]+\/revoke)\/?$/i;
/** A cancel may also come as a slash command or a tool call, which only the body shows. */
const MESSAGE_ROUTE = /^\/(?:mcp|sessions\/[^/]+\/messages)\/?$/i;
const SHORT_BYTES = 4 * KIB;

const Cancel = z.union([
  z.object({ params: z.object({ name: z.literal('cancel_run') }) }),
  z.object({
    text: z.string().refine((text) => {
      const said = parseMessage(text);
      return said.kind === 'plan' && said.control === 'cancel';
    }),
  }),
]);

/** Whether its body is worth reading before the request is counted against any limit. */
export const isShortMessage = (request: Request): boolean =>
  MESSAGE_ROUTE.test(request.path) &&
  !request.get('Content-Encoding') &&
  Number(request.get('Content-Length')) <= SHORT_BYTES;

/** Whether the request ends work or access. No limit on other requests may hold that up. */
export const isStop = ({ method, path, body }: Request): boolean =>
  method === 'POST' &&
  (STOP_ROUTE.test(path) || (!!body && Cancel.safeParse(body).success));
