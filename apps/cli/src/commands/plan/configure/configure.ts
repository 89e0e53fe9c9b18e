import type { ConfigView } from '@inquest/contracts';
import { overlay, settingRows } from '@inquest/rules/workspace';
import { wrongUsage } from '../../../exit';
import { connect, profileId, workspaceId } from '../../../gateway/connect';
import { section, table } from '../../../terminal/layout';
import { command } from '../../../terminal/phrases';
import { present, type Canvas } from '../../../terminal/screen';
import { canAsk } from '../ask';
import type { PlanFlags } from '../flags';
import { chosenSettings } from '../settings';

/** Flags save at once. With none, a terminal gets the card and a script the settings. */
export async function configure(words: string[], flags: PlanFlags) {
  if (words.length > 0)
    throw wrongUsage(
      '--configure takes flags such as --model, and no problem.',
    );
  const client = await connect();
  const [workspace_id, profile_id] = await Promise.all([
    workspaceId(client, flags.workspace, flags.git_url),
    profileId(),
  ]);
  let config: ConfigView | undefined =
    await client.workspaces.config(workspace_id);
  const chosen = chosenSettings(flags);
  if (chosen || flags.reset) {
    config = await client.workspaces.saveConfig(workspace_id, {
      settings: overlay(flags.reset ? {} : config.settings, chosen ?? {}),
      base_revision: config.revision,
      profile_id,
    });
  } else if (canAsk() && !flags.json) {
    const { showCard } = await import('./card');
    config = await showCard({ client, workspace_id, profile_id }, config);
  }
  if (config) present(config, configView, flags);
}

function configView({ revision, settings }: ConfigView, canvas: Canvas) {
  const rows = settingRows(settings);
  return rows.length > 0
    ? section(`Settings, revision ${revision}`, table(rows, canvas), canvas)
    : [
        'This workspace has no settings, so every run takes the defaults.',
        `  ${command(canvas.paint, 'plan', '--configure', '--model', 'MODEL')}`,
      ];
}
