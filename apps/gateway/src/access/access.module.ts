import { Module } from '@nestjs/common';
import { Access } from './access';
import { Credentials } from './credentials';
import { Gate } from './gate';
import { Keys } from './keys';
import { KeysController } from './keys.controller';
import { SignInController } from './sign-in.controller';

@Module({
  controllers: [KeysController, SignInController],
  providers: [Access, Credentials, Gate, Keys],
  exports: [Access],
})
export class AccessModule {}
