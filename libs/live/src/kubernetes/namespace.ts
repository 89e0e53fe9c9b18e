import type { LiveWindow } from '@inquest/contracts';
import { thousands } from '@inquest/text';
import { z } from 'zod';
import type { LiveRecord } from '../reply';
import type { Asking } from '../source-type';

const PAGE_SIZE = 500;
const MAX_PAGES = 4;

/** Each resource that is listed, and the path of its API. */
const APIS = {
  events: '/api/v1',
  pods: '/api/v1',
  deployments: '/apis/apps/v1',
  replicasets: '/apis/apps/v1',
};

export const Metadata = z.object({
  name: z.string(),
  uid: z.string(),
  creationTimestamp: z.string(),
  annotations: z.record(z.string(), z.string()).default({}),
  ownerReferences: z
    .array(z.object({ kind: z.string(), name: z.string(), uid: z.string() }))
    .default([]),
});

/** A ReplicaSet is named for its Deployment, and a hash. */
export const workloadOf = ({ kind, name }: { kind: string; name: string }) =>
  kind === 'ReplicaSet' ? name.replace(/-[^-]+$/, '') : name;

export type Read = (namespace: Namespace) => Promise<LiveRecord[]>;

/** What one query reads of one namespace. */
export class Namespace {
  readonly notes: string[] = [];
  readonly window: LiveWindow;

  constructor(
    readonly name: string,
    readonly asking: Asking,
    private readonly choice: { prefix?: string; selector?: string },
  ) {
    this.window = asking.window;
  }

  isChosen(name: string): boolean {
    return name.startsWith(this.choice.prefix ?? '');
  }

  isInWindow(time: string | undefined): time is string {
    const at = Date.parse(time ?? '');
    return this.window.from <= at && at <= this.window.to;
  }

  /** The selector is for pods, whose labels the other resources need not have. */
  async list<Item>(resource: keyof typeof APIS, item: z.ZodType<Item>) {
    const Page = z.object({
      items: z.array(item),
      metadata: z.object({ continue: z.string().optional() }),
    });
    const items: Item[] = [];
    let next: string | undefined;
    for (let pages = 0; pages < MAX_PAGES; pages++) {
      const page = await this.asking.http.json(Page, this.pathOf(resource), {
        limit: PAGE_SIZE,
        continue: next,
        labelSelector: resource === 'pods' ? this.choice.selector : undefined,
      });
      items.push(...page.items);
      next = page.metadata.continue;
      if (!next) return items;
    }
    this.notes.push(
      `Only the first ${thousands(items.length)} ${resource} of ${this.name} were read.`,
    );
    return items;
  }

  async checkRights(): Promise<void> {
    const Page = z.object({ items: z.array(z.unknown()) });
    for (const resource of Object.keys(APIS) as (keyof typeof APIS)[])
      await this.asking.http.json(Page, this.pathOf(resource), { limit: 1 });
  }

  pathOf(resource: keyof typeof APIS): string {
    return `${APIS[resource]}/namespaces/${this.name}/${resource}`;
  }
}
