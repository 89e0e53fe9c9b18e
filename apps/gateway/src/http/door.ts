import { isObject } from '@inquest/prelude';
import { admitIncoming } from '@inquest/rules/session';
import { createParamDecorator } from '@nestjs/common';
import type { Request, RequestHandler } from 'express';
import { setImmediate } from 'node:timers/promises';

/** Its tools send their arguments through the door themselves, and pass the warnings on. */
const MCP = /^\/mcp\/?$/i;

const TURN_MS = 10;

const warningsOf = new WeakMap<Request, string[]>();

/** No controller sees a body's text before it has been through the door. */
export const admitBody: RequestHandler = async (request, _response, next) => {
  if (isObject(request.body) && !MCP.test(request.path)) {
    const { input, warnings } = await admitIncoming(
      request.body,
      sharingTheThread(),
    );
    request.body = input;
    if (warnings.length > 0) warningsOf.set(request, warnings);
  }
  next();
};

/** A step's files may take seconds to mask. A usual body is through before its turn ends. */
function sharingTheThread() {
  let began = performance.now();
  return async () => {
    if (performance.now() - began < TURN_MS) return;
    await setImmediate();
    began = performance.now();
  };
}

/** What the door has to tell the request's author, if anything. */
export const Warnings = createParamDecorator((_, context) =>
  warningsOf.get(context.switchToHttp().getRequest()),
);
