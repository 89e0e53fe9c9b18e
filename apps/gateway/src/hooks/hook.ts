import { jsonOrText, MIB } from '@inquest/contracts';
import { applyDecorators, HttpCode, Post } from '@nestjs/common';
import { ApiOperation, ApiResponse } from '@nestjs/swagger';
import { raw, type Request } from 'express';
import { timingSafeEqual } from 'node:crypto';
import { z } from 'zod';
import { hashOf } from '../access/secrets';

/** A signature covers the bytes as they were sent. An alert group of thousands fits. */
export const rawBody = raw({ limit: 4 * MIB, type: () => true });

export const bytesOf = ({ body }: Request): Buffer =>
  Buffer.isBuffer(body) ? body : Buffer.alloc(0);

const Fields = z.record(z.string(), z.unknown()).catch({});

/** The fields of a JSON object or of a form. Anything else has none. */
export function fieldsOf(request: Request): Record<string, unknown> {
  const text = bytesOf(request).toString();
  return request.is('json')
    ? Fields.parse(jsonOrText(text))
    : Object.fromEntries(new URLSearchParams(text));
}

/** A route that another system calls with a secret of its own, and no API key. */
export const Hook = (path: string, summary: string): MethodDecorator =>
  applyDecorators(
    Post(`hooks/${path}`),
    HttpCode(200),
    ApiOperation({ summary }),
    ApiResponse({ status: 200, description: 'Taken.' }),
    ApiResponse({ status: 401, description: 'Not from that system.' }),
  );

/** In constant time. Nothing matches a secret that is not set. */
export const isSecret = (given: unknown, secret?: string): boolean =>
  typeof given === 'string' &&
  secret !== undefined &&
  timingSafeEqual(Buffer.from(hashOf(given)), Buffer.from(hashOf(secret)));
