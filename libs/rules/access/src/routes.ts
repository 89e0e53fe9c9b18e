import type { AccessScope, Principal, Refusal } from '@inquest/contracts';
import { named, namesIn, type Names } from './names';
import { scopeCovers, type OwnedKind } from './rights';

export interface RouteRequest {
  method: string;
  /** As declared, without `/v1`: `/runs/:id/events`. */
  route: string;
  params: Record<string, unknown>;
  /** The query and the body. */
  input: unknown;
}

/** A code is exchanged once for a token, which a browser then uses in place of a key. */
export type CredentialKind = 'key' | 'code' | 'token';

/** What the id after each of these segments stands for. */
const COLLECTIONS = new Map<string, OwnedKind>([
  ['workspaces', 'workspace'],
  ['sessions', 'session'],
  ['runs', 'run'],
  ['reports', 'run'],
  ['investigations', 'investigation'],
]);

const ADMIN_AREAS = ['admin', 'keys'];

/** These touch no workspace: an upload has none yet, and what MCP's tools request is judged in its turn. */
const OPEN_AREAS = ['me', 'models', 'sign-in', 'sources', 'mcp'];

/** With no id in the path, these name their workspace in the body or the query, or list through `Listings`. */
const FILTERED_ROUTES = [
  'GET /workspaces',
  'GET /recent',
  'GET /runs',
  'POST /runs',
  'GET /investigations',
  'POST /investigations',
  'POST /query',
  'POST /compare',
  'GET /live-sources/choices',
];

const areaOf = (route: string) => route.split('/')[1] ?? '';

export function scopeFor({ method, route }: RouteRequest): AccessScope {
  const area = areaOf(route);
  if (ADMIN_AREAS.includes(area)) return 'admin';
  return method === 'GET' || ['sign-in', 'mcp'].includes(area)
    ? 'read'
    : 'write';
}

/** A route that no rule here knows is `unknown`, and so closed to every restricted key. */
export function namesOf(request: RouteRequest): Names {
  const { method, route, params } = request;
  const [, area = '', segment = ''] = route.split('/');
  const kind = COLLECTIONS.get(area);
  const id = segment.startsWith(':') ? params[segment.slice(1)] : undefined;
  const names = namesIn(request.input);
  if (kind && typeof id === 'string') names.named.unshift(named(kind, id));
  else if (
    !OPEN_AREAS.includes(area) &&
    !FILTERED_ROUTES.includes(`${method} ${route}`)
  )
    names.unknown.unshift(`${method} /v1${route}`);
  return names;
}

export function credentialRefusal(
  kind: CredentialKind,
  request: RouteRequest,
): Refusal | undefined {
  if ((kind === 'code') !== (request.route === '/sign-in/token')) {
    const message =
      'POST /v1/sign-in/token takes a sign-in code as its bearer, and no other route does.';
    return { code: 'unauthorized', message };
  }
  const outlastsIt =
    request.route === '/sign-in/code' || scopeFor(request) === 'admin';
  if (kind !== 'token' || !outlastsIt) return undefined;
  const message = "A browser's sign-in cannot do this. Use an API key.";
  return { code: 'forbidden', message };
}

export function rightsRefusal(
  principal: Principal,
  scope: AccessScope,
  { unknown: [unknown] }: Names,
): Refusal | undefined {
  if (!scopeCovers(principal.scope, scope)) {
    const message = `This needs a key with the ${scope} scope, and ${principal.actor} has ${principal.scope}.`;
    return { code: 'forbidden', message };
  }
  if (!principal.workspace_ids || !unknown) return undefined;
  const message = `${principal.actor} is restricted to some workspaces, so it cannot use ${unknown.slice(0, 200)}.`;
  return { code: 'forbidden', message };
}
