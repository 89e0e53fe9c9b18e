import { Module } from '@nestjs/common';
import { AccessModule } from '../access/access.module';
import { AlertIntake } from '../alerts/alert-intake';
import { AlertsController } from '../alerts/alerts.controller';
import { ChatController } from '../chat/chat.controller';
import { Exchanges } from '../chat/exchanges';
import { Relay } from '../chat/relay';
import { SessionsModule } from '../sessions/sessions.module';
import { OperatorIntegrations } from './operator';

/** The routes under `/hooks`, which chat platforms and monitoring systems call. */
@Module({
  imports: [AccessModule, SessionsModule],
  controllers: [AlertsController, ChatController],
  providers: [AlertIntake, Exchanges, OperatorIntegrations, Relay],
})
export class HooksModule {}
