import { Module } from '@nestjs/common';
import { RunsModule } from '../runs/runs.module';
import { ConfigsModule } from '../workspaces/configs.module';
import { Conversations } from './conversations';
import { Intents } from './intents';
import { Problems } from './problems';
import { SessionsController } from './sessions.controller';
import { Situations } from './situations';

@Module({
  imports: [RunsModule, ConfigsModule],
  controllers: [SessionsController],
  providers: [Conversations, Intents, Problems, Situations],
})
export class SessionsModule {}
