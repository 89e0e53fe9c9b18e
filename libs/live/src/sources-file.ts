import { NO_LIVE_SOURCES } from '@inquest/contracts';
import { check, invalid, readYaml, type Checked } from '@inquest/input';
import { ASKED_FOLDER, LIVE_FOLDER } from '@inquest/rules/evidence';
import { z } from 'zod';
import { FileName, type CommonSettings } from './settings';
import type { SourceType } from './source-type';
import { SOURCE_TYPES } from './types/types';

export interface SourceEntry {
  name: string;
  type: SourceType;
  settings: CommonSettings;
}

const Outline = z.strictObject({
  sources: z.record(
    z.string(),
    z.looseObject({
      type: z
        .string()
        .trim()
        .toLowerCase()
        .pipe(z.enum([...SOURCE_TYPES.keys()])),
    }),
  ),
});

const isTaken = (name: string) =>
  name === NO_LIVE_SOURCES || `${LIVE_FOLDER}/${name}` === ASKED_FOLDER;

/** The operator's file. Messages quote none of it but names, in case a secret was pasted in. */
export function readSourcesFile(text: string): Checked<SourceEntry[]> {
  const yaml = readYaml(text);
  if ('problem' in yaml) return invalid('the file', `${yaml.problem}.`);
  const outline = check(Outline, yaml.value, 'the file');
  if ('refusal' in outline) return outline;
  const entries: SourceEntry[] = [];
  for (const [typed, fields] of Object.entries(outline.value.sources)) {
    const name = typed.trim().toLowerCase();
    const type = SOURCE_TYPES.get(fields.type);
    if (!type || !FileName.safeParse(name).success)
      return invalid(
        'sources',
        "a source's name must be at most 40 letters, digits, - and _.",
      );
    if (isTaken(name) || entries.some((entry) => entry.name === name))
      return invalid('sources', `the name ${name} is taken. Choose another.`);
    const settings = check(type.settings, fields);
    if ('refusal' in settings)
      return invalid('sources', `sources.${name}.${settings.refusal.message}`);
    entries.push({ name, type, settings: settings.value });
  }
  return { value: entries };
}
