import { MIB } from '@inquest/contracts';
import { thousands, timestamp } from '@inquest/text';
import { z } from 'zod';
import { isGap } from '../fault';
import type { LiveRecord } from '../reply';
import { Metadata, workloadOf, type Namespace, type Read } from './namespace';

const FULL = { containers: 8, lines: 5000 };
const BRIEF = { containers: 2, lines: 25 };
const MAX_LOG_BYTES = 4 * MIB;

const State = z
  .object({
    running: z.object({}).optional(),
    waiting: z.object({ reason: z.string().optional() }).optional(),
    terminated: z
      .object({
        reason: z.string().default('Terminated'),
        exitCode: z.number(),
        finishedAt: z.string().nullish(),
      })
      .optional(),
  })
  .default({});

const Statuses = z
  .array(
    z.object({
      name: z.string(),
      ready: z.boolean(),
      restartCount: z.number(),
      state: State,
      lastState: State,
    }),
  )
  .default([]);

const Pod = z.object({
  metadata: Metadata,
  status: z.object({
    phase: z.string().optional(),
    containerStatuses: Statuses,
    initContainerStatuses: Statuses,
  }),
});

async function chosenPods(namespace: Namespace) {
  return (await namespace.list('pods', Pod))
    .filter(({ metadata }) => namespace.isChosen(metadata.name))
    .map(({ metadata: { name, ownerReferences }, status }) => ({
      about: {
        namespace: namespace.name,
        service: ownerReferences[0] ? workloadOf(ownerReferences[0]) : name,
        pod: name,
      },
      phase: status.phase,
      containers: [
        ...status.initContainerStatuses.filter(({ ready }) => !ready),
        ...status.containerStatuses,
      ],
    }));
}

/** Each container as it is now, and a log line for each that failed in the window. */
export const pods: Read = async (namespace) =>
  (await chosenPods(namespace)).flatMap(({ about, phase, containers }) => {
    if (containers.length === 0) return [{ ...about, phase }];
    return containers.flatMap(
      ({ name, ready, state, ...past }): LiveRecord[] => {
        const ended = state.terminated ?? past.lastState.terminated;
        const now = {
          ...about,
          container: name,
          phase,
          ready,
          state: state.waiting?.reason ?? state.terminated?.reason ?? 'Running',
          restarts: past.restartCount,
          last_exit: ended?.reason,
        };
        const time = ended?.finishedAt ?? undefined;
        if (!ended?.exitCode || !namespace.isInWindow(time)) return [now];
        const message = `Container ${name} ended: ${ended.reason}, exit code ${ended.exitCode}`;
        return [now, { time, level: 'ERROR', ...about, message }];
      },
    );
  });

/** Containers in trouble come first, then one of each workload. One that restarted also gives its last life. */
export const logs: Read = async (namespace) => {
  const { containers: most } = namespace.asking.is_brief ? BRIEF : FULL;
  const turns = new Map<string, number>();
  const all = (await chosenPods(namespace))
    .flatMap(({ about, containers }) =>
      containers.map(({ name, ready, state, lastState }) => {
        const turn = turns.get(about.service) ?? 0;
        turns.set(about.service, turn + 1);
        const restarted = namespace.isInWindow(
          lastState.terminated?.finishedAt ?? undefined,
        );
        return {
          about: { ...about, container: name },
          lives: [
            ...(restarted ? [true] : []),
            ...(state.waiting ? [] : [false]),
          ],
          rank: !ready || restarted ? -1 / (turn + 1) : turn,
        };
      }),
    )
    .filter(({ lives }) => lives.length > 0)
    .sort((a, b) => a.rank - b.rank);
  if (all.length > most)
    namespace.notes.push(
      `Of ${thousands(all.length)} containers in ${namespace.name}, only ${most} were read.`,
    );
  const read = all
    .slice(0, most)
    .flatMap(({ about, lives }) =>
      lives.map((previous) => logOf(namespace, about, previous)),
    );
  return (await Promise.all(read)).flat();
};

/** One node that is down takes only its own containers' lines. */
async function logOf(
  namespace: Namespace,
  about: { pod: string; container: string },
  previous: boolean,
): Promise<LiveRecord[]> {
  const { http, is_brief, window } = namespace.asking;
  const { lines: most } = is_brief ? BRIEF : FULL;
  const { pod, container } = about;
  const path = `${namespace.pathOf('pods')}/${encodeURIComponent(pod)}/log`;
  try {
    const text = await http.text(path, {
      container,
      previous: String(previous),
      timestamps: 'true',
      sinceTime: timestamp(window.from).replace(/\.\d+/, ''),
      tailLines: most,
      limitBytes: MAX_LOG_BYTES,
    });
    const lines = [...text.matchAll(/^(\S+) (.*)$/gm)];
    if (lines.length >= most || Buffer.byteLength(text) >= MAX_LOG_BYTES)
      namespace.notes.push(
        `Of ${pod}, only the lines from ${lines[0]?.[1]} to ${lines.at(-1)?.[1]} were read.`,
      );
    return lines.flatMap(([, time, message]) =>
      namespace.isInWindow(time) ? [{ time, ...about, message }] : [],
    );
  } catch (error) {
    if (!isGap(error)) throw error;
    namespace.notes.push(`The log of ${pod} is missing. ${error.message}`);
    return [];
  }
}
