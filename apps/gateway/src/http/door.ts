import { isObject } from '@inquest/prelude';
import { admitIncoming } from '@inquest/rules/session';
import { createParamDecorator } from '@nestjs/common';
import type { Request, RequestHandler } from 'express';

/** Its tools send their arguments through the door themselves, and pass the warnings on. */
const MCP = /^\/mcp\/?$/i;

const warningsOf = new WeakMap<Request, string[]>();

/** No controller sees a body's text before it has been through the door. */
export const admitBody: RequestHandler = (request, _response, next) => {
  if (isObject(request.body) && !MCP.test(request.path)) {
    const { input, warnings } = admitIncoming(request.body);
    request.body = input;
    if (warnings.length > 0) warningsOf.set(request, warnings);
  }
  next();
};

/** What the door has to tell the request's author, if anything. */
export const Warnings = createParamDecorator((_, context) =>
  warningsOf.get(context.switchToHttp().getRequest()),
);
