import { startService, type Variables } from '@inquest/service';
import { RunsController } from './runs.controller';
import { RunFacts } from './run-facts';
import { RunTelemetry } from './run-telemetry';

export const start = (variables: Variables) =>
  startService(
    {
      name: 'planner',
      controllers: [RunsController],
      providers: [RunFacts, RunTelemetry],
    },
    variables,
  );
