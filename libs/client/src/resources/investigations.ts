import {
  MAX_WAIT_SECONDS,
  type ChallengeBody,
  type Deletion,
  type EventViewOf,
  type ForkBody,
  type InvestigationEvent,
  type InvestigationQuery,
  type InvestigationReport,
  type InvestigationSummary,
  type InvestigationView,
  type Page,
  type PageQuery,
  type RunView,
  type StepBody,
  type StepReceipt,
  type StepResult,
} from '@inquest/contracts';
import { route, type Connection, type PostOptions } from '../connection';
import { InquestError } from '../error';
import { follow, type FollowOptions } from '../event-stream';

export type InvestigationEventView = EventViewOf<InvestigationEvent>;

export function investigations(connection: Connection) {
  const get = (
    id: string,
    query: InvestigationQuery = {},
    signal?: AbortSignal,
  ) =>
    connection.get<InvestigationView>(
      route`/investigations/${id}`,
      query,
      signal,
    );

  /** Returns once the step is recorded. Without `continuation_id` it starts an investigation. */
  const send = (
    { continuation_id: id, ...body }: StepBody,
    options?: PostOptions,
  ) =>
    connection.post<StepReceipt>(
      id === undefined ? '/investigations' : route`/investigations/${id}/steps`,
      body,
      options,
      { prefer: 'respond-async' },
    );

  /** The step's result, or its receipt again if there is none after `wait` seconds. */
  const result = (
    { session_id, step_number, revision }: StepReceipt,
    wait = 0,
    signal?: AbortSignal,
  ) =>
    connection.get<StepResult | StepReceipt>(
      route`/investigations/${session_id}/steps/${String(step_number)}`,
      { revision, wait },
      signal,
    );

  /** Returns once the step has its result, however long that takes. It never asks a model again. */
  async function wait(
    receipt: StepReceipt,
    { signal }: { signal?: AbortSignal } = {},
  ): Promise<StepResult> {
    for (;;) {
      const reply = await result(receipt, MAX_WAIT_SECONDS, signal);
      if ('result' in reply) return reply;
    }
  }

  /** The investigation's events, past and live, until it concludes. */
  const followEvents = (id: string, options: FollowOptions = {}) =>
    follow<InvestigationEventView>(
      connection,
      {
        path: route`/investigations/${id}/events`,
        isLast: () => false,
        async endedBy(version) {
          const view = await get(id, {}, options.signal);
          const isBusy =
            view.steps.some(({ status }) => status === 'analysing') ||
            view.challenges.some(({ phase }) => phase === 'running');
          return (
            view.phase === 'concluded' && !isBusy && view.version <= version
          );
        },
      },
      options,
    );

  /** Starts a run. Its verdicts reach the investigation as `ChallengeFinished`, just after it ends. */
  const challenge = (id: string, body: ChallengeBody, options?: PostOptions) =>
    connection.post<RunView>(
      route`/investigations/${id}/challenge`,
      body,
      options,
    );

  /** Like `challenge`, but gives the one under way in that workspace, with a warning. */
  async function challengeOrJoin(
    id: string,
    body: ChallengeBody,
    options?: PostOptions,
  ): Promise<RunView> {
    try {
      return await challenge(id, body, options);
    } catch (error) {
      if (
        !(error instanceof InquestError) ||
        error.problem.code !== 'session_busy'
      )
        throw error;
      const under_way = (await get(id)).challenges.findLast(
        ({ workspace_id, phase }) =>
          phase === 'running' && workspace_id === body.workspace_id,
      );
      if (!under_way) throw error;
      const run = await connection.get<RunView>(
        route`/runs/${under_way.run_id}`,
      );
      const warning =
        'Joining the challenge that is under way. It keeps its own options.';
      return { ...run, warnings: [warning] };
    }
  }

  /** Once the verdicts of a run that has ended are in. They follow its report by a moment. */
  async function afterChallenge(
    id: string,
    run_id: string,
    signal?: AbortSignal,
  ): Promise<InvestigationView> {
    const view = await get(id, {}, signal);
    const recorded = view.challenges.find((each) => each.run_id === run_id);
    if (recorded && recorded.phase !== 'running') return view;
    const events = followEvents(id, { after: view.version, signal });
    for await (const { type, data } of events)
      if (type === 'ChallengeFinished' && data.run_id === run_id) break;
    return get(id, {}, signal);
  }

  return {
    send,
    result,
    wait,
    get,

    /** `send`, then `wait`. */
    step: async (body: StepBody, options?: PostOptions) =>
      wait(await send(body, options)),

    list: (query: Partial<PageQuery> = {}) =>
      connection.get<Page<InvestigationSummary>>('/investigations', query),

    report: (id: string) =>
      connection.get<InvestigationReport>(route`/investigations/${id}/report`),

    delete: (id: string) =>
      connection.delete<Deletion>(route`/investigations/${id}`),

    fork: (id: string, body: ForkBody, options?: PostOptions) =>
      connection.post<InvestigationView>(
        route`/investigations/${id}/fork`,
        body,
        options,
      ),

    challenge,
    challengeOrJoin,

    events: (
      id: string,
      query: { cursor?: number | string; limit?: number } = {},
    ) =>
      connection.get<Page<InvestigationEventView>>(
        route`/investigations/${id}/events`,
        query,
      ),

    follow: followEvents,
    afterChallenge,
  };
}
