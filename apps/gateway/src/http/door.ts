import { isObject } from '@inquest/prelude';
import { admitIncoming } from '@inquest/rules/session';
import { createParamDecorator } from '@nestjs/common';
import type { Request, RequestHandler } from 'express';
import { setImmediate } from 'node:timers/promises';

/** MCP's tools call the other routes, which mask their arguments and give the warnings. */
const MCP = /^\/mcp\/?$/i;

const TURN_MS = 10;

const warningsOf = new WeakMap<Request, string[]>();

/** Masks the secrets in a body before any controller sees its text. */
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

/** What `admitBody` has to tell the request's author, such as that it masked a secret. */
export const Warnings = createParamDecorator((_, context) =>
  warningsOf.get(context.switchToHttp().getRequest()),
);
