import { Refused } from '@inquest/contracts';
import { Controller, Get, Req, Res } from '@nestjs/common';
import { ApiExcludeEndpoint, ApiTags } from '@nestjs/swagger';
import type { Request, Response } from 'express';
import { z } from 'zod';
import { Acts } from '../http/openapi';

@ApiTags('MCP')
@Controller('v1/mcp')
export class McpController {
  @Acts('', {
    summary: 'The Model Context Protocol, over streamable HTTP',
    returns: z.looseObject({}).meta({ description: 'A JSON-RPC response.' }),
  })
  async post(@Req() request: Request, @Res() response: Response) {
    const origin = request.get('Origin');
    if (origin && URL.parse(origin)?.host !== request.get('Host')) {
      const message = 'MCP takes no requests from pages of another origin.';
      throw new Refused({ code: 'forbidden', message });
    }
    // On first use, so that a gateway which serves no MCP never loads the SDK.
    const { serveMcp } = await import('./serve');
    await serveMcp(request, response);
  }

  /** The server sends nothing unasked. */
  @Get()
  @ApiExcludeEndpoint()
  listen(@Res() response: Response) {
    response.status(405).set('Allow', 'POST').end();
  }
}
