import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import { Metadata, type Read } from './namespace';

const REVISION = 'deployment.kubernetes.io/revision';
/** A ReplicaSet that a rollback took up again has this. */
const EARLIER_REVISIONS = 'deployment.kubernetes.io/revision-history';

const Container = z.looseObject({
  name: z.string(),
  image: z.string().default(''),
  env: z.array(z.looseObject({ name: z.string() })).default([]),
});
type Container = z.infer<typeof Container>;

const ReplicaSet = z.object({
  metadata: Metadata,
  spec: z.object({
    template: z.object({ spec: z.object({ containers: z.array(Container) }) }),
  }),
});
type ReplicaSet = z.infer<typeof ReplicaSet>;

const Deployment = z.object({
  metadata: Metadata,
  status: z.object({
    conditions: z
      .array(
        z.object({ type: z.string(), lastUpdateTime: z.string().nullish() }),
      )
      .default([]),
  }),
});

const revisionOf = ({ metadata }: ReplicaSet) =>
  Number(metadata.annotations[REVISION] ?? 0);

/** Each revision of each Deployment, and what it changed. Only one in the window is a log line. */
export const rollouts: Read = async (namespace) => {
  const [deployments, sets] = await Promise.all([
    namespace.list('deployments', Deployment),
    namespace.list('replicasets', ReplicaSet),
  ]);
  return deployments
    .filter(({ metadata }) => namespace.isChosen(metadata.name))
    .flatMap(({ metadata: { name, uid }, status }) => {
      const own = sets
        .filter((it) =>
          it.metadata.ownerReferences.some((by) => by.uid === uid),
        )
        .sort((a, b) => revisionOf(a) - revisionOf(b));
      const progress = status.conditions.find(
        (it) => it.type === 'Progressing',
      );
      return own.map((set, at) => {
        const revision = revisionOf(set);
        const isRollback = EARLIER_REVISIONS in set.metadata.annotations;
        // A rollback's ReplicaSet is as old as its first use. Only the newest can be dated, by its progress.
        const time = !isRollback
          ? set.metadata.creationTimestamp
          : (at === own.length - 1 && progress?.lastUpdateTime) || undefined;
        const change = `${isRollback ? 'Rolled back' : 'Rolled out'} ${name}, revision ${revision}: ${changesIn(set, own[at - 1])}`;
        const about = { namespace: namespace.name, service: name, revision };
        return namespace.isInWindow(time)
          ? { time, level: 'INFO', ...about, message: change }
          : { ...about, rolled_out: time, change };
      });
    });
};

function changesIn(set: ReplicaSet, earlier?: ReplicaSet): string {
  const before = earlier?.spec.template.spec.containers ?? [];
  const changes = set.spec.template.spec.containers.flatMap((container) => {
    const was = before.find(({ name }) => name === container.name);
    return was ? differences(was, container) : [`image ${container.image}`];
  });
  return changes.join('; ') || 'the same containers';
}

/** A variable's value may be a secret, so only its name is given. */
function differences(was: Container, now: Container): string[] {
  const variables = ({ env }: Container) =>
    Object.fromEntries(env.map((it) => [it.name, it]));
  return changedKeys(was, now).map((field) => {
    if (field === 'image') return `image ${was.image} to ${now.image}`;
    if (field !== 'env') return `${field} changed`;
    return `env ${changedKeys(variables(was), variables(now)).join(', ')} changed`;
  });
}

const changedKeys = (a: Record<string, unknown>, b: Record<string, unknown>) =>
  Object.keys({ ...a, ...b }).filter(
    (key) => !isDeepStrictEqual(a[key], b[key]),
  );
