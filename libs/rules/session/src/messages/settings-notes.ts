import type { ConfigView, ModelCatalog } from '@inquest/contracts';
import { modelsOnOffer, settingRows } from '@inquest/rules/workspace';
import { bullets, codeSpan } from '@inquest/text';
import { paragraphs } from './replies';

const MAX_MODELS_NAMED = 30;

export function modelsNote(catalog: ModelCatalog): string {
  const ids = modelsOnOffer(catalog);
  const named = ids.slice(0, MAX_MODELS_NAMED).map(codeSpan).join(', ');
  const more = ids.length - MAX_MODELS_NAMED;
  return `The models are ${named}${more > 0 ? ` and ${more} more` : ''}.`;
}

export const NEEDS_SETTINGS =
  'No model is set for this workspace. Choose one with `/deep-planning --configure --model NAME`.';

export function configNote({ revision, settings }: ConfigView): string {
  const rows = settingRows(settings).map(([name, value]) =>
    codeSpan(`--${name} ${value}`),
  );
  return rows.length > 0
    ? paragraphs(
        `This workspace's settings, at revision ${revision}. A run keeps those that it began with.`,
        bullets(rows),
      )
    : 'This workspace has no saved settings. Save some with `/deep-planning --configure --model NAME`.';
}
