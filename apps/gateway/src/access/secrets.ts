import type { Request } from 'express';
import { createHash, randomBytes } from 'node:crypto';

export const randomSecret = (): string => randomBytes(32).toString('base64url');

/** A secret of 256 random bits cannot be guessed, so a slow hash would add only cost. */
export const hashOf = (secret: string): string =>
  createHash('sha256').update(secret).digest('hex');

export const bearerOf = (request: Request): string =>
  /^Bearer +(\S+)$/i.exec(request.get('Authorization') ?? '')?.[1] ?? '';
