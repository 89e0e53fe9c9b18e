import type { Principal } from '@inquest/contracts';
import { describe, expect, it } from '@jest/globals';
import { allowanceRefusal } from './limits';
import { namesIn } from './names';
import { takeRequest } from './request-rate';
import { reaches } from './rights';
import { namesOf, rightsRefusal, scopeFor } from './routes';

const anywhere: Principal = {
  actor: 'key:a',
  scope: 'write',
  workspace_ids: null,
  daily_tokens: null,
};
const restricted = { ...anywhere, workspace_ids: ['w1'] };
const admin: Principal = { ...anywhere, scope: 'admin' };

function refusalOf(principal: Principal, line: string, input = {}) {
  const [method = '', route = ''] = line.split(' ');
  const request = { method, route, params: { id: 'x' }, input };
  return rightsRefusal(principal, scopeFor(request), namesOf(request))?.code;
}

describe('a route that no rule knows', () => {
  it.each([
    'GET /things',
    'PUT /things/:id',
    'GET /runs/search',
    'GET /sessions',
  ])('%s is closed to a restricted key', (line) => {
    expect(refusalOf(restricted, line)).toBe('forbidden');
    expect(refusalOf(anywhere, line)).toBeUndefined();
  });

  it('needs admin under /admin, and write unless it is a GET', () => {
    expect(refusalOf(anywhere, 'GET /admin/things')).toBe('forbidden');
    expect(refusalOf({ ...anywhere, scope: 'read' }, 'PATCH /runs/:id')).toBe(
      'forbidden',
    );
  });
});

describe('ids in a body', () => {
  it('are found at any depth, as the routes will read them', () => {
    const body = {
      options: [{ continue_from: ' report-1 ' }],
      continue: 'THINKDEEP-2',
    };
    expect(namesIn(body).named).toEqual([
      { kind: 'run', id: 'run-1', field: 'continue_from' },
      { kind: 'investigation', id: 'thinkdeep-2', field: 'continue' },
    ]);
  });

  it('close the route to a restricted key if no rule knows their field', () => {
    expect(refusalOf(restricted, 'POST /runs', { thing_ids: ['t'] })).toBe(
      'forbidden',
    );
    expect(
      refusalOf(restricted, 'POST /runs', { profile_id: 'p' }),
    ).toBeUndefined();
  });
});

it.each([
  [restricted, 'w1', 'key:b', true],
  [restricted, 'w2', 'key:a', false],
  [restricted, null, 'key:a', true],
  [anywhere, 'w2', 'key:b', true],
  [anywhere, null, 'key:b', false],
  [admin, null, 'key:b', true],
])(
  '%j reaches what is in %s by %s: %s',
  (principal, workspace_id, actor, is) => {
    expect(reaches(principal, { workspace_id, actor })).toBe(is);
  },
);

it.each([1, 7, 60, 200, 60_000])(
  'grants a burst of %d requests, and then one after the wait that it names',
  (per_minute) => {
    const now = 1234.5678;
    let [full_at, granted] = [0, 0];
    let taken = takeRequest(full_at, per_minute, now);
    for (; 'full_at' in taken; granted++) {
      full_at = taken.full_at;
      taken = takeRequest(full_at, per_minute, now);
    }
    expect(granted).toBe(per_minute);
    const later = now + 1000 * (taken.refusal.retry_after_seconds ?? 0);
    expect(takeRequest(full_at, per_minute, later)).toHaveProperty('full_at');
  },
);

it('refuses a spent allowance until midnight, UTC', () => {
  const principal = { ...anywhere, daily_tokens: 100 };
  const now = Date.parse('2026-03-01T23:59:00Z');
  expect(allowanceRefusal(principal, 99, now)).toBeUndefined();
  expect(allowanceRefusal(principal, 100, now)?.retry_after_seconds).toBe(60);
});
