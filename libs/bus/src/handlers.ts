import type { Call, StreamType } from '@inquest/contracts';
import {
  applyDecorators,
  Catch,
  UseFilters,
  type RpcExceptionFilter,
} from '@nestjs/common';
import { EventPattern, MessagePattern } from '@nestjs/microservices';
import { throwError, type Observable } from 'rxjs';
import { callSubject } from './subjects';

/** Nest would replace an error with "Internal server error". The transport needs the real one. */
@Catch()
class KeepError implements RpcExceptionFilter<unknown> {
  catch(error: unknown): Observable<never> {
    return throwError(() => error);
  }
}

/** The method gets each stored message for this kind of stream, as an `Envelope`, at least once. */
export const Receives = (stream: StreamType): MethodDecorator =>
  applyDecorators(
    EventPattern(stream.kind, { stream }) as MethodDecorator,
    UseFilters(new KeepError()),
  );

/** The method gets the call's input, and returns its output or throws `Refused`. */
export const Answers = (call: Call): MethodDecorator =>
  applyDecorators(
    MessagePattern(callSubject(call), { call }),
    UseFilters(new KeepError()),
  );
