import { Module } from '@nestjs/common';
import { CaptureController } from '../capture/capture.controller';
import { DeliveriesController } from '../delivery/deliveries.controller';
import { TablesController } from '../tables/tables.controller';
import { ArtifactsController } from './artifacts.controller';
import { ReportsController } from './reports.controller';
import { RunAgentsController } from './run-agents.controller';
import { RunControlsController } from './run-controls.controller';
import { RunReader } from './run-reader';
import { RunRecordsController } from './run-records.controller';
import { RunUsageController } from './run-usage.controller';
import { RunsController } from './runs.controller';

@Module({
  controllers: [
    TablesController,
    RunsController,
    RunAgentsController,
    RunControlsController,
    RunRecordsController,
    RunUsageController,
    ReportsController,
    ArtifactsController,
    DeliveriesController,
    CaptureController,
  ],
  providers: [RunReader],
  exports: [RunReader],
})
export class RunsModule {}
