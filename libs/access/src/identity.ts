import type { Principal } from '@inquest/contracts';
import { AsyncLocalStorage } from 'node:async_hooks';

/** Who set the present work going. It travels with every call, and its actor with every event. */
export interface Identity {
  actor: string;
  /** Set for as long as a caller waits. What follows from a stored message has none. */
  principal?: Principal;
}

/** For whatever follows from an earlier event, rather than from a caller. */
export const SYSTEM: Identity = { actor: 'system' };

const identities = new AsyncLocalStorage<Identity>();

export const withIdentity = <Result>(
  identity: Identity,
  work: () => Result,
): Result => identities.run(identity, work);

export const withPrincipal = <Result>(
  principal: Principal,
  work: () => Result,
): Result => withIdentity({ actor: principal.actor, principal }, work);

export const currentIdentity = (): Identity => identities.getStore() ?? SYSTEM;

export const currentPrincipal = (): Principal | undefined =>
  currentIdentity().principal;
