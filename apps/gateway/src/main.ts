import {
  Environment,
  ServiceContext,
  startService,
  type Variables,
} from '@inquest/service';
import type { NestExpressApplication } from '@nestjs/platform-express';
import { AccessModule } from './access/access.module';
import { Gate } from './access/gate';
import { ActivityController, LastRequest } from './activity.controller';
import { AdminModule } from './admin/admin.module';
import { EventFeed } from './events/event-feed';
import { rawBody } from './hooks/hook';
import { HooksModule } from './hooks/hooks.module';
import { explainJsonFault, jsonBody, shortMessageBody } from './http/body';
import { admitBody } from './http/door';
import { serveOpenApi } from './http/openapi';
import { ProblemFilter } from './http/problems';
import { shedLoad } from './http/shed-load';
import { Validation } from './http/validation';
import { WaitSignals } from './http/wait-signals';
import { InvestigationsModule } from './investigations/investigations.module';
import { RecentController } from './lists/recent.controller';
import { LiveController } from './live/live.controller';
import { McpController } from './mcp/mcp.controller';
import { MemoryController } from './memory/memory.controller';
import { ModelsController } from './models/models.controller';
import { RunsModule } from './runs/runs.module';
import { SessionsModule } from './sessions/sessions.module';
import { SourcesController } from './sources/sources.controller';
import { serveWeb } from './web/serve-web';
import { ConfigsController } from './workspaces/configs.controller';
import { WorkspacesController } from './workspaces/workspaces.controller';

function configure(app: NestExpressApplication): void {
  app.disable('etag');
  app.use(
    '/v1',
    app.get(Gate).authenticate,
    shortMessageBody,
    app.get(Gate).limitRate,
    app.get(LastRequest).record,
    shedLoad(app.get(Environment)),
    jsonBody,
    explainJsonFault,
    admitBody,
  );
  app.use('/hooks', rawBody);
  app.useGlobalGuards(app.get(Gate));
  app.useGlobalPipes(new Validation());
  app.useGlobalFilters(new ProblemFilter(app.get(ServiceContext)));
  serveOpenApi(app);
  serveWeb(app);
}

export const start = (variables: Variables) =>
  startService(
    {
      name: 'gateway',
      imports: [
        AccessModule,
        AdminModule,
        HooksModule,
        InvestigationsModule,
        RunsModule,
        SessionsModule,
      ],
      controllers: [
        WorkspacesController,
        ConfigsController,
        SourcesController,
        MemoryController,
        ModelsController,
        LiveController,
        RecentController,
        McpController,
        ActivityController,
      ],
      providers: [EventFeed, WaitSignals, LastRequest],
      configure,
    },
    variables,
  );
