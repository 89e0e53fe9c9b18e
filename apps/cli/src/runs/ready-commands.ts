import { OFFLINE_MODEL, type ModelCatalog } from '@inquest/contracts';
import { command } from '../terminal/phrases';
import type { Paint } from '../terminal/screen';

/** A `plan` command for each connection whose key, address or program was found. */
export function readyCommands(
  { connections }: ModelCatalog,
  args: string[],
  paint: Paint,
): string[] {
  return connections
    .filter(({ name, ready }) => ready && name !== OFFLINE_MODEL)
    .map(({ name, suggested_model }) => suggested_model ?? `${name}:MODEL`)
    .map((model) => `  ${command(paint, 'plan', '--model', model, ...args)}`);
}
