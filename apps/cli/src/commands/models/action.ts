import type { ModelCatalog } from '@inquest/contracts';
import { thousands } from '@inquest/text';
import { connect, profileId } from '../../gateway/connect';
import type { CommonFlags } from '../../input/command';
import { readyCommands } from '../../runs/ready-commands';
import { section, spaced, table } from '../../terminal/layout';
import { present, type Canvas } from '../../terminal/screen';

export async function modelsCommand(flags: CommonFlags) {
  const client = await connect();
  const catalog = await client.models.list({ profile_id: await profileId() });
  present(catalog, catalogView, flags);
}

function catalogView(catalog: ModelCatalog, canvas: Canvas): string[] {
  const { dim, green } = canvas.paint;
  const connections = catalog.connections.map(({ name, ready, detail }) =>
    ready ? [`${green('✓')} ${name}`, detail] : [dim(`○ ${name}`), dim(detail)],
  );
  const models = catalog.items.map(({ id, context_tokens }) => [
    id === catalog.default_model ? `${id} ${green('(default)')}` : id,
    dim(`${thousands(context_tokens)} tokens of context`),
  ]);
  const commands = readyCommands(catalog, ['YOUR QUESTION'], canvas.paint);
  return spaced([
    section('Connections', table(connections, canvas), canvas),
    section('Models', table(models, canvas), canvas),
    section('Ready to run', commands, canvas),
  ]);
}
