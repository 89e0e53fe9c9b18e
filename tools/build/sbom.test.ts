import { Spec, Validation } from '@cyclonedx/cyclonedx-library';
import { expect, test } from '@jest/globals';
import { readFileSync } from 'node:fs';

const text = readFileSync('dist/sbom.cdx.json', 'utf8');
const { metadata, components } = JSON.parse(text);
const purls = components.map(({ purl }) => purl);
const versionIn = (folder) =>
  JSON.parse(readFileSync(`${folder}/package.json`, 'utf8')).version;

test('the SBOM is valid CycloneDX 1.6', async () => {
  const validator = new Validation.JsonStrictValidator(Spec.Version.v1dot6);
  expect(await validator.validate(text)).toBeNull();
  expect(metadata.component.purl).toBe(`pkg:npm/inquest@${versionIn('.')}`);
});

test.each([
  ['@nestjs/core', '%40nestjs/core'],
  ['commander', 'commander'],
  ['react', 'react'],
  ['@fontsource-variable/inter', '%40fontsource-variable/inter'],
  ['jsonrepair-3.15', 'jsonrepair'],
])('it lists the bundled %s at its version', (folder, name) => {
  expect(purls).toContain(
    `pkg:npm/${name}@${versionIn(`node_modules/${folder}`)}`,
  );
});

test.each([
  ['jest', 'is not bundled'],
  ['selfsigned', 'is bundled only for tests and tools'],
  ['google-auth-library', 'is installed beside the bundle'],
])('it leaves out %s, which %s', (name) => {
  expect(components.map((each) => each.name)).not.toContain(name);
});
