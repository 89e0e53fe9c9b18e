import {
  MAX_WAIT_SECONDS,
  type AgentActivity,
  type AskBody,
  type AttemptsQuery,
  type AttemptView,
  type BudgetView,
  type Deletion,
  type EventViewOf,
  type Page,
  type ReportView,
  type ResumeRunBody,
  type RunEvent,
  type RunInputBody,
  type RunQuery,
  type RunsQuery,
  type RunSummary,
  type RunView,
  type StartRunBody,
  type UsageView,
  type Verification,
} from '@inquest/contracts';
import { route, type Connection, type PostOptions } from '../connection';
import { follow, type FollowOptions } from '../event-stream';

export type RunEventView = EventViewOf<RunEvent>;

export function runs(connection: Connection) {
  const get = (id: string, query: RunQuery = {}, signal?: AbortSignal) =>
    connection.get<RunView>(route`/runs/${id}`, query, signal);

  return {
    start: (body: StartRunBody, options?: PostOptions) =>
      connection.post<RunView>('/runs', body, options),

    /** A follow-up with tools: a new run, on this one's sources, claims and models. */
    ask: (id: string, body: AskBody, options?: PostOptions) =>
      connection.post<RunView>(route`/runs/${id}/ask`, body, options),

    list: (query: Partial<RunsQuery> = {}) =>
      connection.get<Page<RunSummary>>('/runs', query),

    get,

    delete: (id: string) => connection.delete<Deletion>(route`/runs/${id}`),

    /** Returns once the run has ended or paused, however long that takes. */
    async wait(id: string, { signal }: { signal?: AbortSignal } = {}) {
      for (;;) {
        const run = await get(id, { wait: MAX_WAIT_SECONDS }, signal);
        if (run.phase !== 'running') return run;
      }
    },

    events: (
      id: string,
      query: { cursor?: number | string; limit?: number } = {},
    ) => connection.get<Page<RunEventView>>(route`/runs/${id}/events`, query),

    /** The run's events, past and live, up to `RunFinished`. */
    follow: (id: string, options: FollowOptions = {}) =>
      follow<RunEventView>(
        connection,
        {
          path: route`/runs/${id}/events`,
          isLast: ({ type }) => type === 'RunFinished',
          async endedBy(version) {
            const run = await get(id, {}, options.signal);
            return run.report !== null && run.version <= version;
          },
        },
        options,
      ),

    report: (id: string) =>
      connection.get<ReportView>(route`/runs/${id}/report`),

    budget: (id: string) =>
      connection.get<BudgetView>(route`/runs/${id}/budget`),

    usage: (id: string) => connection.get<UsageView>(route`/runs/${id}/usage`),

    attempts: (id: string, query: AttemptsQuery = {}, signal?: AbortSignal) =>
      connection.get<Page<AttemptView>>(
        route`/runs/${id}/attempts`,
        query,
        signal,
      ),

    /** What each agent is doing now. */
    agents: (id: string, signal?: AbortSignal) =>
      connection.get<Page<AgentActivity>>(
        route`/runs/${id}/agents`,
        {},
        signal,
      ),

    pause: (id: string, options?: PostOptions) =>
      connection.post<RunView>(route`/runs/${id}/pause`, {}, options),

    resume: (id: string, body: ResumeRunBody = {}, options?: PostOptions) =>
      connection.post<RunView>(route`/runs/${id}/resume`, body, options),

    input: (id: string, body: RunInputBody, options?: PostOptions) =>
      connection.post<RunView>(route`/runs/${id}/inputs`, body, options),

    cancel: (id: string, options?: PostOptions) =>
      connection.post<RunView>(route`/runs/${id}/cancel`, {}, options),

    verify: (id: string, options?: PostOptions) =>
      connection.post<Verification>(route`/runs/${id}/verify`, {}, options),
  };
}
