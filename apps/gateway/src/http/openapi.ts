import { Problem } from '@inquest/contracts';
import {
  applyDecorators,
  Delete,
  Get,
  HttpCode,
  Post,
  type INestApplication,
} from '@nestjs/common';
import {
  ApiBearerAuth,
  ApiHeader,
  ApiOperation,
  ApiResponse,
  DocumentBuilder,
  SwaggerModule,
} from '@nestjs/swagger';
import type { z } from 'zod';

interface Description {
  summary: string;
  returns: z.ZodType;
  status?: number;
}

const documented = ({ summary, returns, status = 200 }: Description) => [
  HttpCode(status),
  ApiBearerAuth(),
  ApiOperation({ summary }),
  ApiResponse({ status, description: summary, standardSchema: returns }),
  ApiResponse({
    status: 'default',
    description: 'An error, as application/problem+json.',
    standardSchema: Problem,
  }),
];

/** A route that changes nothing, with its entry in the OpenAPI document. */
export const Reads = (
  path: string,
  description: Description,
): MethodDecorator => applyDecorators(Get(path), ...documented(description));

/** A route that sends a command, with its entry in the OpenAPI document. */
export const Acts = (path: string, description: Description): MethodDecorator =>
  applyDecorators(
    Post(path),
    ApiHeader({
      name: 'Idempotency-Key',
      required: false,
      description: 'A repeat with the same key has no further effect.',
    }),
    ...documented(description),
  );

/** A route that removes something, with its entry in the OpenAPI document. */
export const Deletes = (
  path: string,
  description: Description,
): MethodDecorator => applyDecorators(Delete(path), ...documented(description));

export function serveOpenApi(app: INestApplication): void {
  const heading = new DocumentBuilder()
    .setTitle('inquest')
    .setDescription(
      'Investigations of a codebase whose every citation is checked.',
    )
    .setVersion('1')
    .addBearerAuth({ type: 'http', scheme: 'bearer', bearerFormat: 'API key' })
    .build();
  SwaggerModule.setup(
    'docs',
    app,
    () => SwaggerModule.createDocument(app, heading),
    {
      jsonDocumentUrl: 'openapi.json',
      raw: ['json'],
      customSiteTitle: 'inquest API',
    },
  );
}
