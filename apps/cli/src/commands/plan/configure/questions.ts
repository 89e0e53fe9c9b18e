import type { ChosenSettings, ModelCatalog } from '@inquest/contracts';
import { present } from '@inquest/prelude';
import { settingFlags } from '@inquest/rules/session';
import { modelsOnOffer, overlay } from '@inquest/rules/workspace';
import input from '@inquirer/input';
import search from '@inquirer/search';
import select from '@inquirer/select';
import { clean } from '../../../terminal/clean';

const PAGE_ROWS = 15;

/** Results alone go to stdout, and an answered question leaves the screen. */
const SCREEN = { output: process.stderr, clearPromptOnDone: true };

export const pick = (
  message: string,
  choices: { value: string; name: string }[],
): Promise<string> =>
  select(
    {
      message,
      choices: choices.map(({ value, name }) => ({ value, name: clean(name) })),
      pageSize: PAGE_ROWS,
    },
    SCREEN,
  );

/** The settings with a new value for the one that has this flag. */
export async function askSetting(
  name: string,
  settings: ChosenSettings,
  catalog: ModelCatalog,
): Promise<ChosenSettings> {
  const { takes, values, read } = present(settingFlags().get(name), name);
  const validate = (typed: string) =>
    read(typed) !== undefined || `It takes ${takes}.`;
  const typed = name.endsWith('model')
    ? await askModel(name, catalog, validate)
    : values
      ? await pick(
          name,
          values.map((value) => ({ value, name: value })),
        )
      : await input(
          {
            message: `${name} (Enter leaves it as it is)`,
            validate: (text) => !text || validate(text),
          },
          SCREEN,
        );
  return overlay(settings, read(typed) ?? {});
}

async function askModel(
  name: string,
  catalog: ModelCatalog,
  validate: (typed: string) => boolean | string,
): Promise<string> {
  const role = name === 'model' ? 'every role' : `the ${name.split('-')[0]}`;
  const ids = modelsOnOffer(catalog);
  let offered = ids;
  const source = (term = '') => {
    const typed = term.trim();
    const found = ids.filter((id) =>
      id.toLowerCase().includes(typed.toLowerCase()),
    );
    // A provider may serve more than it lists. Saving checks the name.
    offered = typed && !found.includes(typed) ? [...found, typed] : found;
    return offered.map((value) => ({ value, name: clean(value) }));
  };
  const message = `Model for ${role} (type to search):`;
  const picked = await search(
    { message, source, validate, pageSize: PAGE_ROWS },
    SCREEN,
  );
  // A paste that ends in a line break picks from the list as it was before the paste.
  return offered.includes(picked) ? picked : (offered[0] ?? picked);
}
