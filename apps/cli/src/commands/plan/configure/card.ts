import type { InquestClient } from '@inquest/client';
import {
  LIMIT_NAMES,
  rolesOf,
  type ChosenSettings,
  type ConfigView,
} from '@inquest/contracts';
import { modelNameFor, settingRows } from '@inquest/rules/workspace';
import { EXIT, refusalCode } from '../../../exit';
import { notify } from '../../../terminal/screen';
import { askSetting, pick } from './questions';

export interface Target {
  client: InquestClient;
  workspace_id: string;
  profile_id?: string;
}

const KEPT = 'Nothing was saved. Your changes are kept as a draft.';

/** Asks for a model once, then shows everything for review. Gives nothing unless it is saved. */
export async function showCard(
  target: Target,
  saved: ConfigView,
): Promise<ConfigView | undefined> {
  const { client, workspace_id, profile_id } = target;
  const catalog = await client.models.list({ profile_id });
  let draft = (await client.workspaces.draft(workspace_id)).settings;
  const current = () => draft ?? saved.settings;
  const redraft = async (settings: ChosenSettings | null) => {
    await client.workspaces.saveDraft(workspace_id, { settings });
    draft = settings;
  };
  const edit = async (name: string) =>
    redraft(await askSetting(name, current(), catalog));

  try {
    if (!current().model && !current().models) await edit('model');
    for (;;) {
      const title = `Settings${draft ? ' (unsaved draft)' : ''}`;
      const picked = await pick(title, menuOf(current(), draft !== null));
      if (picked === 'close') break;
      if (picked === 'discard') await redraft(null);
      else if (picked === 'limits')
        await edit(await pick('Which limit?', limitsOf(current())));
      else if (picked !== 'save') await edit(picked);
      else {
        const config = await save(target, current(), saved.revision);
        if (config) return config;
      }
    }
  } catch (error) {
    if ((error as Error).name !== 'ExitPromptError') throw error;
    process.exitCode = EXIT.interrupted;
  }
  if (draft) notify(KEPT);
  return undefined;
}

/** A model that cannot be used is the one fault that the card can mend. */
async function save(
  { client, workspace_id, profile_id }: Target,
  settings: ChosenSettings,
  base_revision: number,
): Promise<ConfigView | undefined> {
  const body = { settings, base_revision, profile_id };
  try {
    return await client.workspaces.saveConfig(workspace_id, body);
  } catch (error) {
    if (refusalCode(error) !== 'unknown_model') throw error;
    notify((error as Error).message);
    return undefined;
  }
}

const row = (value: string, label: string, shown = 'default') => ({
  value,
  name: `${label.padEnd(20)}${shown}`,
});

function menuOf(settings: ChosenSettings, has_draft: boolean) {
  const limits = settingRows({ limits: settings.limits });
  return [
    { value: 'save', name: 'Save' },
    row('model', 'Every role', settings.model),
    ...rolesOf(settings.mode ?? 'standard').map((role) =>
      row(`${role}-model`, `  ${role}`, modelNameFor(settings, role)),
    ),
    row('mode', 'Mode', settings.mode ?? 'standard'),
    row('thinking-mode', 'Thinking', settings.thinking_mode),
    row('budget', 'Budget', settings.budget),
    row(
      'limits',
      'Limits',
      limits.map((each) => each.join(' ')).join(', ') || undefined,
    ),
    row('on-unknown', 'After a crash', settings.on_unknown ?? 'pause'),
    ...(has_draft ? [{ value: 'discard', name: 'Discard the draft' }] : []),
    { value: 'close', name: 'Close' },
  ];
}

const limitsOf = ({ limits }: ChosenSettings) =>
  LIMIT_NAMES.map((limit) => {
    const name = limit.replaceAll('_', '-');
    return row(name, name, limits?.[limit]?.toString());
  });
