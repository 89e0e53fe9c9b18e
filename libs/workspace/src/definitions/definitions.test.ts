import { afterEach, describe, expect, it } from '@jest/globals';
import { Scratch } from '../test-bench';

afterEach(Scratch.removeAll);

const SAMPLES = {
  'a.py': [
    3,
    6,
    'def send(): pass\nclass Client:\n    @retry\n    def send(self):\n        """def fake():"""\n        return 1\n    LIMIT = 3\n',
  ],
  'a.ts': [
    3,
    6,
    'function send() {}\nexport class Client<T> {\n  /** Sends. */\n  async send(a: T) {\n    return "}";\n  }\n}\n',
  ],
  'a.jsx': [
    3,
    3,
    'const send = () => <p />;\nclass Client {\n  send() { return <b />; }\n}\n',
  ],
  'a.go': [
    3,
    6,
    'package a\nfunc send() {}\n// send sends.\nfunc (c *Client[T]) send() {\n\tvar x = 1\n}\n',
  ],
  'A.java': [
    3,
    6,
    'class Other { void send() {} }\nclass Client {\n  @Override\n  public <T> List<T> send(T a) {\n    return null;\n  }\n}\n',
  ],
  'a.rs': [
    3,
    6,
    'fn send() {}\nimpl<T> Sender for Client<T> {\n    #[inline]\n    fn send(&self) {\n        todo!()\n    }\n}\n',
  ],
  'A.cs': [2, 3, 'class Client {\n  public void send() {\n  }\n}\n'],
  'a.rb': [2, 3, 'class Client\n  def send\n  end\nend\n'],
  'a.php': [3, 4, '<?php\nclass Client {\n  function send() {\n  }\n}\n'],
  'a.kt': [2, 4, 'class Client {\n  fun send() {\n    go()\n  }\n}\n'],
};

describe('a read by symbol', () => {
  it.each(Object.entries(SAMPLES))(
    'finds a method in %s, with what belongs above it',
    async (path, [start_line, end_line, text]) => {
      const { artifact } = await new Scratch({ [path]: text }).read(path, {
        symbol: 'Client.send',
      });
      expect(artifact).toMatchObject({
        start_line,
        end_line,
        symbol: 'Client.send',
      });
    },
  );

  it.each([
    'Client::send',
    'Client#send',
    'Client.send()',
    '(*Client).send',
    'a.Client.send',
  ])('needs no path, and takes %s', async (symbol) => {
    const scratch = new Scratch({
      'pkg/a.py': SAMPLES['a.py'][2],
      'b.py': 'send()\n',
    });
    expect((await scratch.read(null, { symbol })).artifact).toMatchObject({
      path: 'pkg/a.py',
      start_line: 3,
    });
  });

  it.each(['#send', 'Client.#send', 'Client#send'])(
    'finds a private member as %s',
    async (symbol) => {
      const scratch = new Scratch({
        'a.ts': 'class Client {\n  #send() {}\n}\n',
      });
      expect((await scratch.read('a.ts', { symbol })).artifact).toMatchObject({
        symbol: 'Client.#send',
      });
    },
  );

  it('says so when there is no such definition', async () => {
    const scratch = new Scratch({ 'a.py': SAMPLES['a.py'][2] });
    expect((await scratch.read('a.py', { symbol: 'fake' })).text).toMatch(
      /^No definition of fake/,
    );
  });
});

it('outlines a long file or class, unless a range is given', async () => {
  const body = '        pass\n'.repeat(100);
  const scratch = new Scratch({
    'a.py': `LIMIT = 3\nclass A:\n    def one(self):\n${body}    def two(self):\n${body}`,
  });
  const outline = async (input) =>
    (await scratch.read('a.py', input)).text.split('\n').slice(1);
  expect(await outline({})).toEqual([
    'LIMIT 1-1',
    'A 2-204',
    ' one 3-103',
    ' two 104-204',
  ]);
  expect(await outline({ symbol: 'A' })).toEqual([
    'A.one 3-103',
    'A.two 104-204',
  ]);
  expect(
    (await scratch.read('a.py', { start_line: 1 })).artifact.end_line,
  ).toBe(204);
});
