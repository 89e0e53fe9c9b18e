import { upcast } from '@inquest/event-store';
import { describe, expect, it } from '@jest/globals';
import { readdirSync, readFileSync } from 'node:fs';
import { DECIDERS } from '../apps/gateway/src/admin/deciders';

// Each file is one stream as a release stored it. Add files; never edit one.
const FOLDER = 'tests/frozen-events';

const rowsOf = (file) =>
  readFileSync(`${FOLDER}/${file}`, 'utf8')
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line));

describe.each(DECIDERS.map((decider) => [decider.stream.kind, decider]))(
  '%s streams',
  (kind, { stream, initial, evolve }) => {
    const files = readdirSync(FOLDER).filter((file) =>
      file.startsWith(`${kind}.`),
    );

    it('have a sample of every event', () => {
      const sampled = new Set(files.flatMap(rowsOf).map(({ type }) => type));
      const types = (stream.event.options ?? [stream.event]).map(
        ({ shape }) => shape.type.value,
      );
      expect([...sampled].sort()).toEqual(types.sort());
    });

    it.each(files)('fold %s to the same state', (file) => {
      const rows = rowsOf(file);
      const state = rows.reduce(
        (before, row) =>
          evolve(before, { ...upcast(stream, row), at: Date.parse(row.at) }),
        initial(rows[0].stream_id),
      );
      expect(state).toMatchSnapshot();
    });
  },
);
