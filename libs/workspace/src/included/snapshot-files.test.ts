import { afterEach, describe, expect, it } from '@jest/globals';
import { Scratch } from '../test-bench';
import { Workspaces } from '../workspaces';

afterEach(Scratch.removeAll);

const LOG = '@included/logs/app.log';
const LINES_PER_CHUNK = 1000;
const lines = Array.from(
  { length: 5000 },
  (_, at) => `14:00:00 paid order ${at + 1}.\n`,
);

function setUp({ stored = lines } = {}) {
  const { root, ref } = new Scratch({ 'pay.py': 'paid = True\n' });
  const workspaces = new Workspaces({
    roots: [root],
    async *readChunks() {
      for (let at = 0; at < stored.length; at += LINES_PER_CHUNK)
        yield {
          lines_before: at,
          bytes: Buffer.from(stored.slice(at, at + LINES_PER_CHUNK).join('')),
        };
    },
  });
  const source = {
    id: 's',
    name: LOG,
    lines: lines.length,
    bytes: lines.join('').length,
    digest: 'sha256:whole',
  };
  const workspace = { ...ref, sources: [source] };
  const run = (name, input) =>
    workspaces.runTool(workspace, { id: '1', name, input });
  return { workspaces, workspace, run };
}

describe("a run's sources", () => {
  it('are read by range across chunks, also without their folder', async () => {
    const { run } = setUp();
    const read = (input) => run('deep_read_file', input);
    expect(
      await read({ path: 'logs/app.log', start_line: 3000, end_line: 3001 }),
    ).toMatchObject({
      artifacts: [
        {
          kind: 'snapshot',
          path: LOG,
          text: lines[2999] + lines[3000],
          file_digest: 'sha256:whole',
        },
      ],
    });
    expect((await read({ path: LOG, start_line: 1990 })).text).toMatch(
      /Continue with start_line 2620/,
    );
    expect((await read({ path: LOG, start_line: 5001 })).text).toMatch(
      /ends at line 5000/,
    );
  });

  it('are listed and searched with the workspace, and leave room for it', async () => {
    const { run } = setUp();
    const list = async (input) => (await run('deep_list_files', input)).text;
    const search = async (input) =>
      (await run('deep_search_files', input)).text;
    expect(await list({})).toBe(`${LOG}\npay.py`);
    expect(await list({ glob: '*.log' })).toBe(LOG);
    expect(await list({ path: '@included', glob: '*.py' })).toBe(
      'No files found.',
    );
    expect(await search({ query: 'order 4321.' })).toContain(
      `== ${LOG}\n4320|${lines[4319]}4321|${lines[4320]}`,
    );
    expect(await search({ query: 'paid' })).toMatch(
      /== pay\.py\n[^]*order 30\.\nStopped early/,
    );
    expect(await search({ query: 'paid', path: LOG })).toMatch(
      /order 100\.\nStopped early/,
    );
    expect(await search({ query: '(', regex: true, path: LOG })).toMatch(
      /Correct it/,
    );
  });

  it('hand over the line that holds an id of the question, among thousands like it', async () => {
    const { workspaces, workspace } = setUp();
    const { artifacts, map } = await workspaces.handOver(
      workspace,
      'Was order 4321 paid?',
      4,
    );
    expect(
      artifacts.map(({ path, start_line }) => `${path}:${start_line}`),
    ).toEqual([`${LOG}:4321`, 'pay.py:1']);
    expect(map).toContain(`${LOG} (5,000 lines)`);
  });

  it('are refused by name once they have been deleted', () =>
    expect(setUp({ stored: [] }).run('deep_list_files', {})).rejects.toThrow(
      `${LOG} was deleted`,
    ));
});
