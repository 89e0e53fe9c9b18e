import { CommonSettings, DiskSettings, QuotaSettings } from '@inquest/service';
import { z } from 'zod';
import { Settings as discordPosts } from '../../apps/delivery/src/chat/discord';
import { Settings as mattermostPosts } from '../../apps/delivery/src/chat/mattermost';
import { Settings as slackPosts } from '../../apps/delivery/src/chat/slack';
import { RetrySettings } from '../../apps/delivery/src/settings';
import { Settings as webhooks } from '../../apps/delivery/src/webhook/webhook-sender';
import { Variables as executor } from '../../apps/executor/src/settings';
import { Settings as access } from '../../apps/gateway/src/access/access';
import { Settings as credentials } from '../../apps/gateway/src/access/credentials';
import { Settings as alerts } from '../../apps/gateway/src/alerts/alerts.controller';
import { Settings as discord } from '../../apps/gateway/src/chat/platforms/discord';
import { Settings as mattermost } from '../../apps/gateway/src/chat/platforms/mattermost';
import { Settings as slack } from '../../apps/gateway/src/chat/platforms/slack';
import { Settings as integrations } from '../../apps/gateway/src/hooks/operator';
import { Variables as load } from '../../apps/gateway/src/http/shed-load';
import { Variables as usage } from '../../apps/gateway/src/runs/run-usage.controller';
import { Variables as investigations } from '../../apps/session/src/investigations/settings';
import { DEFAULT_IDLE_SECONDS } from '../../libs/local-stack/src/supervisor/idle';
import { DEFAULT_TIMEOUT_SECONDS } from '../../libs/models/src/settings/settings';
import { code, list, page } from './markdown';

const text = (meaning: string) => z.string().optional().describe(meaning);

// The code reads these two groups without a schema. A test holds their names to the source.
const commandLine = z.object({
  INQUEST_URL: text(
    'A gateway to use in place of the local stack. Set `INQUEST_API_KEY` with it.',
  ),
  INQUEST_HOME: z
    .string()
    .default('~/.inquest')
    .describe(
      "The local stack's data. Keep it on a disk that no other machine uses.",
    ),
  INQUEST_IDLE_SECONDS: z
    .number()
    .default(DEFAULT_IDLE_SECONDS)
    .describe(
      'The local stack stops after this long unused. With `0`, or with chat or alerts set up, it stays up.',
    ),
});
const executorFiles = z.object({
  INQUEST_MODEL: text('The model to use when none is named.'),
  INQUEST_CONNECTIONS: text(
    'The [connections file](../guides/models.md#the-connections-file).',
  ),
  INQUEST_REQUEST_TIMEOUT_SECONDS: z
    .number()
    .default(DEFAULT_TIMEOUT_SECONDS)
    .describe(
      "How long a model may stay silent. For an agent CLI, the whole request's time.",
    ),
  INQUEST_LIVE_SOURCES: text(
    'The file of [live sources](../guides/incidents.md#live-sources).',
  ),
});

const SCHEMAS: Record<string, z.ZodObject[]> = {
  'The command line': [commandLine],
  'Every service': [CommonSettings, DiskSettings],
  Gateway: [
    credentials,
    access,
    load,
    usage,
    integrations,
    alerts,
    slack,
    mattermost,
    discord,
  ],
  Session: [QuotaSettings, investigations],
  Executor: [executorFiles, executor],
  Delivery: [
    webhooks,
    RetrySettings,
    slackPosts,
    mattermostPosts,
    discordPosts,
  ],
};

export const settingsPage = (): string =>
  page('Settings', [
    'Settings are environment variables. A bad value stops its service, and the error names the variable. An empty value counts as unset. Separate the items of a list with commas.',
    'The local stack reads them when it starts, so run `inquest down` after a change. Model settings need no restart there.',
    'See [Models](../guides/models.md) for keys and proxies, and [Operations](../guides/operations.md#traces) for `OTEL_*`.',
    ...Object.entries(SCHEMAS).flatMap(([reader, schemas]) => [
      `## ${reader}`,
      list(schemas.flatMap(linesOf)),
    ]),
  ]);

function linesOf(schema: z.ZodObject): string[] {
  return Object.entries<z.ZodType>(schema.shape).map(([name, field]) => {
    if (!field.description)
      throw new Error(`${name} has no description. Give its schema one.`);
    const fallback = defaultOf(field);
    const note = !field.safeParse(undefined).success
      ? ' Required.'
      : fallback && ` Default: ${code(fallback)}.`;
    return `${code(name)}: ${field.description}${note}`;
  });
}

/** As it would be typed, which is before any transform. */
function defaultOf(field: z.core.$ZodType): string {
  if (field instanceof z.ZodPipe) return defaultOf(field.in);
  return field instanceof z.ZodDefault ? String(field.def.defaultValue) : '';
}
