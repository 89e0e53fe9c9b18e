import { startService, type Variables } from '@inquest/service';
import { InvestigationsModule } from './investigations/investigations.module';
import { RunsModule } from './runs/runs.module';
import { SessionsModule } from './sessions/sessions.module';
import { ConfigsModule } from './workspaces/configs.module';
import { WorkspacesController } from './workspaces/workspaces.controller';

export const start = (variables: Variables) =>
  startService(
    {
      name: 'session',
      imports: [
        InvestigationsModule,
        RunsModule,
        ConfigsModule,
        SessionsModule,
      ],
      controllers: [WorkspacesController],
    },
    variables,
  );
