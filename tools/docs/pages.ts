import { commandsPage } from './commands';
import { limitsPage } from './limits';
import { settingsPage } from './settings';

/** The generated pages, by their path in the repository. */
export const PAGES: Record<string, () => string> = {
  'docs/reference/commands.md': commandsPage,
  'docs/reference/settings.md': settingsPage,
  'docs/reference/limits.md': limitsPage,
};
