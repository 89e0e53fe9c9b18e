import { Module } from '@nestjs/common';
import { RunsModule } from '../runs/runs.module';
import { Configs } from './configs';
import { ConfigsController } from './configs.controller';

@Module({
  imports: [RunsModule],
  controllers: [ConfigsController],
  providers: [Configs],
  exports: [Configs],
})
export class ConfigsModule {}
