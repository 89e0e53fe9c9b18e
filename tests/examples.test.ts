import { Models } from '@inquest/models';
import { readIntegrations } from '@inquest/rules/chat';
import { CHECKOUT, makeWorkspace } from '@inquest/testing';
import { describe, expect, it } from '@jest/globals';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse, parseAllDocuments } from 'yaml';
import { readSuite } from '../tools/eval/problems';

const read = (path) => readFileSync(join(CHECKOUT, path), 'utf8');
const saved = (text) =>
  join(makeWorkspace({ 'example.yaml': text }), 'example.yaml');
const filesIn = (folder, pattern) =>
  readdirSync(join(CHECKOUT, folder), { recursive: true })
    .filter((name) => pattern.test(name))
    .map((name) => `${folder}/${name}`);

const FILES = filesIn('deploy', /\.(ya?ml|json)$/).map((path) => [
  path,
  path.split('.').at(-1),
  read(path),
]);
const BLOCKS = ['README.md', ...filesIn('docs', /\.md$/)].flatMap((path) =>
  [...read(path).matchAll(/^```(yaml|json)\n([^]*?)^```/gm)].map(
    ([, kind, text], index) => [`${path}, example ${index + 1}`, kind, text],
  ),
);

function loadIntegrations(text) {
  expect(
    readIntegrations(text, {
      INCIDENTS_URL: 'https://incidents.example.com/hook',
    }).refusal,
  ).toBeUndefined();
}

/** The product's own reader for each kind of file, by a key that only that kind has. */
const READERS = {
  connections: (text) => new Models({ INQUEST_CONNECTIONS: saved(text) }),
  channels: loadIntegrations,
  alerts: loadIntegrations,
  problems: (text) => readSuite(saved(text)),
};

// Other programs' files are only parsed here. The system tests give them to those programs.
it.each([...FILES, ...BLOCKS])('loads %s', async (_, kind, text) => {
  const [value] =
    kind === 'json'
      ? text
          .replaceAll(',…', '')
          .split(/\n(?=\{)/)
          .map((line) => JSON.parse(line))
      : parseAllDocuments(text).map((each) => parse(String(each)));
  expect(value).toEqual(expect.any(Object));
  if (kind === 'json') return;
  for (const [key, load] of Object.entries(READERS))
    if (key in value) await load(text);
});

describe('Docker Compose', () => {
  const { services } = parse(read('docker-compose.yml'), { merge: true });

  it.each([
    ['executor', 'INQUEST_CONNECTIONS', 'connections.yaml'],
    ['gateway', 'INQUEST_INTEGRATIONS', 'integrations.yaml'],
  ])(
    'gives the %s its file, and the variables that the example names',
    (name, setting, file) => {
      const { volumes, environment } = services[name];
      const [folder] = volumes
        .find((volume) => volume.includes(':/etc/inquest:'))
        .split(':');
      expect(existsSync(join(CHECKOUT, folder, file))).toBe(true);
      const named = read(join(folder, file)).match(/(?<=_variable: )\w+/g);
      expect(Object.keys(environment)).toEqual(
        expect.arrayContaining([setting, ...named]),
      );
    },
  );
});
