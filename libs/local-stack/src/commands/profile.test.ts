import { makeFolder, makeWorkspace } from '@inquest/testing';
import { expect, it } from '@jest/globals';
import { readFileSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { saveProfile } from './profile';

const INQUEST_HOME = makeFolder();
const save = (env) => saveProfile({ env: { INQUEST_HOME, ...env } });
const fileOf = (id) => join(INQUEST_HOME, 'profiles', `${id}.json`);

it('saves the connection settings alone, for the user alone', async () => {
  const path = join(makeWorkspace({ 'c.json': '{}' }), 'c.json');
  const id = await save({
    OPENAI_API_KEY: 'one',
    EDITOR: 'vi',
    INQUEST_CONNECTIONS: path,
  });
  expect(JSON.parse(readFileSync(fileOf(id), 'utf8'))).toEqual({
    env: { OPENAI_API_KEY: 'one' },
    connections: { path, text: '{}' },
  });
  expect(statSync(fileOf(id)).mode & 0o777).toBe(0o600);
});

it('names files by their whole path, since the executor runs in another folder', async () => {
  const id = await save({
    HOME: '/home/ada',
    GOOGLE_APPLICATION_CREDENTIALS: 'key.json',
    AWS_CONFIG_FILE: '"/etc/aws/config"\r',
    NODE_EXTRA_CA_CERTS: '~/company.pem',
  });
  expect(JSON.parse(readFileSync(fileOf(id), 'utf8')).env).toEqual({
    HOME: '/home/ada',
    GOOGLE_APPLICATION_CREDENTIALS: resolve('key.json'),
    AWS_CONFIG_FILE: '/etc/aws/config',
    NODE_EXTRA_CA_CERTS: '/home/ada/company.pem',
  });
});

it('gives equal settings one id, which says nothing outside its home', async () => {
  const id = await save({ OPENAI_API_KEY: 'one' });
  expect(await save({ OPENAI_API_KEY: 'one', EDITOR: 'vi' })).toBe(id);
  expect(await save({ OPENAI_API_KEY: 'two' })).not.toBe(id);
  expect(
    await save({ OPENAI_API_KEY: 'one', INQUEST_HOME: makeFolder() }),
  ).not.toBe(id);
});

it('refuses a missing connections file by name', async () => {
  const path = join(INQUEST_HOME, 'missing.json');
  await expect(save({ INQUEST_CONNECTIONS: path })).rejects.toMatchObject({
    refusal: {
      code: 'invalid_connections',
      message: expect.stringContaining(path),
    },
  });
});
