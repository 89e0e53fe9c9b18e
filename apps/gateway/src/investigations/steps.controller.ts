import { Bus } from '@inquest/bus';
import {
  Refused,
  StepBody,
  StepNumber,
  StepQuery,
  StepReceipt,
  StepResult,
  takeStep,
  type Idempotency,
  type InputOf,
} from '@inquest/contracts';
import {
  applyDecorators,
  Body,
  Controller,
  HttpStatus,
  Param,
  Query,
  Res,
} from '@nestjs/common';
import { ApiHeader, ApiResponse, ApiTags } from '@nestjs/swagger';
import type { Response } from 'express';
import { Warnings } from '../http/door';
import { Acts, Reads } from '../http/openapi';
import { Id, IdempotencyKey } from '../http/parameters';
import { WaitSignals } from '../http/wait-signals';
import { InvestigationReader } from './investigation-reader';

const MayBePending = ApiResponse({
  status: HttpStatus.ACCEPTED,
  description: 'The step is recorded, and its result will be at `Location`.',
  standardSchema: StepReceipt,
});

const TakesStep = (path: string, summary: string) =>
  applyDecorators(
    Acts(path, { summary, returns: StepResult }),
    ApiHeader({
      name: 'Prefer',
      required: false,
      description: '`respond-async` answers 202 without waiting for the model.',
    }),
    MayBePending,
  );

@ApiTags('Investigations')
@Controller('v1/investigations')
export class StepsController {
  constructor(
    private readonly bus: Bus,
    private readonly reader: InvestigationReader,
    private readonly waitSignals: WaitSignals,
  ) {}

  @TakesStep('', 'Start an investigation with its first step')
  start(
    @Body({ schema: StepBody }) body: StepBody,
    @Res() response: Response,
    @IdempotencyKey() idempotency?: Idempotency,
    @Warnings() warnings?: string[],
  ) {
    return this.take({ body, idempotency, warnings }, response);
  }

  @TakesStep(':id/steps', 'Add a step to an investigation')
  add(
    @Id() id: string,
    @Body({ schema: StepBody }) body: StepBody,
    @Res() response: Response,
    @IdempotencyKey() idempotency?: Idempotency,
    @Warnings() warnings?: string[],
  ) {
    if ((body.continuation_id ?? id) !== id) {
      const message =
        'continuation_id names another investigation than the route. Leave it out.';
      throw new Refused({
        code: 'invalid_input',
        field: 'continuation_id',
        message,
      });
    }
    const step = { ...body, continuation_id: id };
    return this.take({ body: step, idempotency, warnings }, response);
  }

  @Reads(':id/steps/:step_number', {
    summary: "A step's result",
    returns: StepResult,
  })
  @MayBePending
  async get(
    @Id() id: string,
    @Param('step_number', { schema: StepNumber }) step_number: number,
    @Query({ schema: StepQuery }) { revision, wait = 0 }: StepQuery,
    @Res() response: Response,
  ) {
    const receipt = await this.reader.find(id, step_number, revision);
    respond(
      response,
      receipt,
      await this.reader.resultOf(receipt, this.waitSignals.of(response, wait)),
    );
  }

  private async take(step: InputOf<typeof takeStep>, response: Response) {
    const receipt = await this.bus.call(takeStep, step);
    if (/\brespond-async\b/i.test(response.req.get('Prefer') ?? '')) {
      response.set('Preference-Applied', 'respond-async');
      return respond(response, receipt, undefined);
    }
    respond(
      response,
      receipt,
      await this.reader.resultOf(receipt, this.waitSignals.of(response)),
    );
  }
}

function respond(
  response: Response,
  receipt: StepReceipt,
  result: StepResult | undefined,
): void {
  const { session_id, step_number, revision } = receipt;
  response
    .status(result ? HttpStatus.OK : HttpStatus.ACCEPTED)
    .location(
      `/v1/investigations/${session_id}/steps/${step_number}?revision=${revision}`,
    )
    .json(result ?? receipt);
}
