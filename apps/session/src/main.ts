import { startService, type Variables } from '@inquest/service';
import { RunsModule } from './runs/runs.module';
import { WorkspacesController } from './workspaces/workspaces.controller';

export const start = (variables: Variables) =>
  startService(
    {
      name: 'session',
      imports: [RunsModule],
      controllers: [WorkspacesController],
    },
    variables,
  );
