import type { Principal } from '@inquest/contracts';
import { currentOrigin, originIfAny, withOrigin } from './origin';

export const currentPrincipal = (): Principal | undefined =>
  originIfAny()?.principal;

export const withPrincipal = <Result>(
  principal: Principal,
  work: () => Result,
): Result =>
  withOrigin({ ...currentOrigin(), actor: principal.actor, principal }, work);
