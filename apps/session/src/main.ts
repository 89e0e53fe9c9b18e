import { startService, type Variables } from '@inquest/service';
import { RunRequestsController } from './runs/run-requests.controller';
import { WorkspacesController } from './workspaces/workspaces.controller';

export const start = (variables: Variables) =>
  startService(
    {
      name: 'session',
      controllers: [RunRequestsController, WorkspacesController],
    },
    variables,
  );
