import {
  BUDGET_NAMES,
  CHAT_PLATFORMS,
  EvidenceRequest,
  LiveChoice,
  looseEnum,
  MAX_DESTINATIONS,
  MAX_MORE_WORKSPACES,
  MODES,
  Name,
  ON_UNKNOWN,
  readQuantity,
  WebhookDestination,
  type ChatDestination,
  type ChatPlatform,
  type Destination,
} from '@inquest/contracts';
import { check, invalid, readYaml, type Checked } from '@inquest/input';
import { z } from 'zod';

type Variables = Record<string, string | undefined>;

const channelId = (shape: RegExp, example: string) =>
  z
    .string()
    .trim()
    .regex(shape, {
      error: `must be the channel's id, such as ${example}, and not its name`,
    })
    .optional();

const channelIds = {
  slack: channelId(/^[CDG][A-Z\d]{2,}$/, 'C0123456789'),
  mattermost: channelId(/^[a-z\d]{26}$/, '4xp9fdt77pncbef59f4k1qe83o'),
  discord: channelId(/^\d{15,20}$/, '1180000000000000000'),
} satisfies Record<ChatPlatform, unknown>;

const count = z
  .string()
  .transform((text) => readQuantity(text, { min: 1, max: 1e12 }))
  .pipe(z.number({ error: 'must be a whole number such as 5 or 500k' }));

/** One item may be written without the list around it, and a blank is none. */
const listOf = <Item extends z.ZodType>(item: Item) =>
  z.preprocess((value) => (value ? [value].flat() : []), z.array(item));

const Workspace = z
  .string()
  .trim()
  .regex(/^(\/|workspace-|\S+:\S)/, {
    error: "must be an absolute path, a git URL or a workspace's id",
  });

const grant = {
  workspace: Workspace,
  more_workspaces: listOf(Workspace).refine(
    ({ length }) => length <= MAX_MORE_WORKSPACES,
    { error: `must be at most ${MAX_MORE_WORKSPACES}` },
  ),
  live: LiveChoice.optional(),
  daily_tokens: count.optional(),
};

const channelsIn = (
  ids: Partial<Record<ChatPlatform, string>>,
): ChatDestination[] =>
  CHAT_PLATFORMS.flatMap((type) =>
    ids[type] ? [{ type, channel_id: ids[type] }] : [],
  );

const Channel = z
  .strictObject({ ...channelIds, ...grant })
  .transform((entry) => ({
    workspace: entry.workspace,
    more_workspaces: entry.more_workspaces,
    live: entry.live,
    daily_tokens: entry.daily_tokens,
    places: channelsIn(entry),
  }))
  .refine(({ places }) => places.length > 0, {
    error: `needs a channel's id under one of ${CHAT_PLATFORMS.join(', ')}`,
  });
export type Channel = z.infer<typeof Channel>;

const receiver = (variables: Variables) =>
  z
    .strictObject({
      ...channelIds,
      webhook_variable: z
        .string()
        .transform((name) => variables[name.trim()]?.trim())
        .pipe(
          z.custom<string>(
            (url) => WebhookDestination.shape.url.safeParse(url).success,
            'must be the name of a variable that is set to a URL',
          ),
        )
        .optional(),
    })
    .transform(({ webhook_variable: url, ...ids }): Destination[] => [
      ...channelsIn(ids),
      ...(url ? [{ type: 'webhook' as const, url }] : []),
    ]);

const alertRule = (variables: Variables) =>
  z.strictObject({
    name: Name,
    match: z
      .record(
        z.string().trim(),
        listOf(z.string().trim()).refine((values) => values.length > 0, {
          error: 'needs a value',
        }),
      )
      .default({}),
    ...grant,
    since: EvidenceRequest.shape.since.default('2 days ago'),
    max_runs_per_hour: count.default(5),
    model: Name.optional(),
    mode: looseEnum(MODES).optional(),
    budget: looseEnum(BUDGET_NAMES).optional(),
    on_unknown: looseEnum(ON_UNKNOWN).optional(),
    deliver_to: listOf(receiver(variables))
      .transform((receivers) => receivers.flat())
      .refine(({ length }) => length <= MAX_DESTINATIONS, {
        error: `must have at most ${MAX_DESTINATIONS} destinations`,
      }),
  });
export type AlertRule = z.infer<ReturnType<typeof alertRule>>;

export interface Integrations {
  channels: Channel[];
  alerts: AlertRule[];
}

export const channelName = ({ type, channel_id }: ChatDestination): string =>
  `${type}:${channel_id}`;

/** The operator's file. Messages quote none of it but names, in case a secret was pasted in. */
export function readIntegrations(
  text: string,
  variables: Variables,
): Checked<Integrations> {
  const yaml = readYaml(text);
  if ('problem' in yaml) return invalid('the file', `${yaml.problem}.`);
  const schema = z.strictObject({
    channels: listOf(Channel),
    alerts: listOf(alertRule(variables)),
  });
  const checked = check(schema, yaml.value, 'the file');
  if ('refusal' in checked) return checked;
  const { channels, alerts } = checked.value;
  const twice = [
    ...channels.flatMap(({ places }) => places.map(channelName)),
    ...alerts.map(({ name }) => `the alert rule ${name}`),
  ].find((name, index, names) => names.indexOf(name) < index);
  return twice ? invalid('the file', `${twice} is listed twice.`) : checked;
}
