import { Database, SignInEntity } from '@inquest/event-store';
import { Quotas, ServiceContext } from '@inquest/service';
import { Module, type OnApplicationBootstrap } from '@nestjs/common';
import { LessThan } from 'typeorm';
import { Access } from './access';
import { Credentials } from './credentials';
import { Gate } from './gate';
import { Keys } from './keys';
import { KeysController } from './keys.controller';
import { SignInController } from './sign-in.controller';

const PRUNE_EVERY_MS = 60 * 60_000;

@Module({
  controllers: [KeysController, SignInController],
  providers: [Access, Credentials, Gate, Keys],
  exports: [Access],
})
export class AccessModule implements OnApplicationBootstrap {
  constructor(
    private readonly context: ServiceContext,
    private readonly database: Database,
    private readonly quotas: Quotas,
  ) {}

  onApplicationBootstrap(): void {
    void this.context.repeat('Pruning access', PRUNE_EVERY_MS, async () => {
      await this.quotas.prune();
      await this.database.use(({ manager }) =>
        manager.delete(SignInEntity, { expires_at: LessThan(new Date()) }),
      );
    });
  }
}
