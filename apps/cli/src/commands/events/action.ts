import { allItems } from '@inquest/client';
import type { EventView } from '@inquest/contracts';
import { interruption } from '../../exit';
import { connect } from '../../gateway/connect';
import { findId } from '../../gateway/ids';
import type { CommonFlags } from '../../input/command';
import { safeJson } from '../../terminal/clean';
import { present, stdout } from '../../terminal/screen';
import { eventView } from './view';

export interface EventsFlags extends CommonFlags {
  follow?: boolean;
}

export async function eventsCommand(typed: string, flags: EventsFlags) {
  const client = await connect();
  const { kind, id } = await findId(client, typed);

  if (flags.follow) {
    const live = client[kind].follow(id, { signal: interruption() });
    for await (const event of live) {
      if (flags.json) stdout.write([safeJson(event)]);
      else stdout.draw(event, eventView);
    }
    return;
  }
  const items = await allItems<EventView>((query) =>
    client[kind].events(id, query),
  );
  present(
    { items, next_cursor: null },
    (page, canvas) => page.items.flatMap((event) => eventView(event, canvas)),
    flags,
  );
}
