import type { NestExpressApplication } from '@nestjs/platform-express';
import express, { Router, type RequestHandler } from 'express';
import { fileURLToPath } from 'node:url';

/** The build puts it beside this program. */
const FOLDER = fileURLToPath(new URL('web', import.meta.url));

/** The page shows what models wrote. Whatever that holds, it cannot run, and it cannot leave. */
const POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  "style-src 'self'",
  "font-src 'self'",
  "img-src 'self'",
  "connect-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
  "require-trusted-types-for 'script'",
];

const protect: RequestHandler = (_request, response, next) => {
  response.set({
    'Content-Security-Policy': POLICY.join('; '),
    'Cross-Origin-Opener-Policy': 'same-origin',
    'Referrer-Policy': 'no-referrer',
    'X-Content-Type-Options': 'nosniff',
  });
  next();
};

/** The page holds no data, so it needs no key. All that it shows comes from `/v1`. */
export function serveWeb(app: NestExpressApplication): void {
  app.use(Router().get('/', protect, express.static(FOLDER)));
  app.use(
    '/web',
    protect,
    express.static(FOLDER, { index: false, redirect: false }),
  );
}
