import { EventStore } from '@inquest/event-store';
import { LiveSources } from '@inquest/live';
import { Models } from '@inquest/models';
import { Environment, startService, type Variables } from '@inquest/service';
import { Workspaces } from '@inquest/workspace';
import { Agents } from './attempts/agents';
import { AttemptsController } from './attempts/attempts.controller';
import { AttemptQueue } from './attempts/queue';
import { Slots } from './attempts/slots';
import { Stalls } from './attempts/stalls';
import { ModelsController } from './calls/models.controller';
import { PinningController } from './calls/pinning.controller';
import { SourceExpiry } from './calls/source-expiry';
import { TablesController } from './calls/tables.controller';
import { WorkspacesController } from './calls/workspaces.controller';
import { Recorder } from './capture/recorder';
import { LivePulls } from './live/live-pulls';
import { LiveReplies } from './live/live-replies';
import { LiveController } from './live/live.controller';
import { ExecutorSettings } from './settings';
import { ActionTelemetry } from './telemetry/action-telemetry';
import { AttemptTelemetry } from './telemetry/attempt-telemetry';
import { SlotGauges } from './telemetry/slot-gauges';

export const start = (variables: Variables) =>
  startService(
    {
      name: 'executor',
      controllers: [
        AttemptsController,
        LiveController,
        ModelsController,
        PinningController,
        TablesController,
        WorkspacesController,
      ],
      providers: [
        ExecutorSettings,
        AttemptQueue,
        Slots,
        Stalls,
        Agents,
        ActionTelemetry,
        AttemptTelemetry,
        SlotGauges,
        Recorder,
        LivePulls,
        LiveReplies,
        SourceExpiry,
        {
          provide: LiveSources,
          inject: [Environment, EventStore],
          useFactory: (
            { variables }: Environment,
            { liveLimits }: EventStore,
          ) =>
            new LiveSources(variables, (source, per_minute) =>
              liveLimits.takeRequest(source, per_minute),
            ),
        },
        {
          provide: Models,
          inject: [Environment],
          useFactory: ({ variables }: Environment) => new Models(variables),
        },
        {
          provide: Workspaces,
          inject: [ExecutorSettings, EventStore, LiveReplies],
          useFactory: (
            { workspaces }: ExecutorSettings,
            { sources }: EventStore,
            live: LiveReplies,
          ) =>
            new Workspaces({
              ...workspaces,
              readChunks: (id) => sources.read(id),
              live,
            }),
        },
      ],
    },
    variables,
  );
