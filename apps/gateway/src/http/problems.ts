import {
  MIB,
  REFUSAL_STATUS,
  Refused,
  type Problem,
  type Refusal,
} from '@inquest/contracts';
import { ServiceContext } from '@inquest/service';
import {
  Catch,
  ExceptionFilter,
  HttpException,
  type ArgumentsHost,
} from '@nestjs/common';
import type { Request, Response } from 'express';
import { STATUS_CODES } from 'node:http';

/** Turns every failure into `application/problem+json`. */
@Catch()
export class ProblemFilter implements ExceptionFilter {
  constructor(private readonly context: ServiceContext) {}

  catch(error: unknown, host: ArgumentsHost): void {
    const response = host.switchToHttp().getResponse<Response>();
    const { code, message, field, session_id, retry_after_seconds } =
      this.refusalFor(error, host.switchToHttp().getRequest<Request>());
    if (response.headersSent) return void response.end();
    const status = REFUSAL_STATUS[code];
    const problem: Problem = {
      title: STATUS_CODES[status] ?? 'Error',
      status,
      code,
      detail: message,
      field,
      session_id,
    };
    if (code === 'unauthorized') response.set('WWW-Authenticate', 'Bearer');
    if (code === 'unavailable') response.set('Retry-After', '1');
    if (retry_after_seconds)
      response.set('Retry-After', `${retry_after_seconds}`);
    response.status(status).type('application/problem+json').json(problem);
  }

  private refusalFor(error: unknown, { method, path }: Request): Refusal {
    if (error instanceof Refused) return error.refusal;
    const httpStatus = error instanceof HttpException ? error.getStatus() : 500;
    // Nest wraps the body parser's errors, which say what limit was passed.
    const { message, cause } = error as Error & { cause?: { limit?: number } };
    if (cause instanceof Refused) return cause.refusal;
    if (httpStatus === 404)
      return {
        code: 'not_found',
        message: `There is no route ${method} ${path}. See /docs.`,
      };
    if (httpStatus === 413)
      return {
        code: 'too_large',
        message: `The body must be at most ${(cause?.limit ?? 0) / MIB} MiB.`,
      };
    if (httpStatus < 500)
      return {
        code: 'malformed_request',
        message: `The request cannot be read: ${message}`,
      };
    this.context.log.error({ err: error, method, path }, 'A request failed');
    return {
      code: 'internal_error',
      message: 'The gateway failed. Its log has the cause.',
    };
  }
}
