import { Module } from '@nestjs/common';
import { InvestigationsModule } from '../investigations/investigations.module';
import { RunsModule } from '../runs/runs.module';
import { ConfigsModule } from '../workspaces/configs.module';
import { Conversations } from './conversations';
import { Intents } from './intents';
import { Problems } from './problems';
import { SessionSteps } from './session-steps';
import { SessionsController } from './sessions.controller';
import { Situations } from './situations';

@Module({
  imports: [RunsModule, ConfigsModule, InvestigationsModule],
  controllers: [SessionsController],
  providers: [Conversations, Intents, Problems, SessionSteps, Situations],
})
export class SessionsModule {}
