import type { Mode, Refusal, StartRunBody } from '@inquest/contracts';

/** What the caller asked for that a run in this mode cannot do. */
export function modeRefusal(
  { models, tools, plain, continue_from }: StartRunBody,
  mode: Mode,
): Refusal | undefined {
  if (models?.alternative && mode !== 'quality')
    return {
      code: 'invalid_input',
      field: 'models.alternative',
      message:
        'Only quality mode has an alternative. Set the mode to quality, or leave this model out.',
    };
  if ((tools === false || plain) && (mode !== 'standard' || continue_from))
    return {
      code: 'invalid_input',
      field: plain ? 'plain' : 'tools',
      message:
        'A plain run, or one without tools, is one job. Set the mode to standard, and leave continue_from out.',
    };
  return undefined;
}
