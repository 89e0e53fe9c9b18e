import { describe, expect, it } from '@jest/globals';
import { saveProfile } from '@inquest/local-stack';
import {
  makeFolder,
  makeWorkspace,
  Repository,
  serveModel,
} from '@inquest/testing';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import {
  alert,
  browserOn,
  button,
  hasFocus,
  phaseIs,
  see,
  tabTo,
  until,
} from './support/browser';
import { gate, scriptedStack, SHOP } from './support/scripted-stack';

const home = makeFolder('home');
const shop = scriptedStack(() => ({
  env: { INQUEST_PROFILES_DIR: join(home, 'profiles') },
}));
const { visit } = browserOn(shop);

const model = 'compatible:leaf';
const limit = (page, name) =>
  page.getByRole('textbox', { name: new RegExp(`^${name}`) });
const saved = (page) => see(page.getByText('Saved.', { exact: true }));
const settingsOf = async (id) =>
  (await shop.client.workspaces.config(id)).settings;
const runsIn = async (workspace_id) =>
  (await shop.client.runs.list({ workspace_id })).items;

async function workspace(settings = { model }, path = makeWorkspace(SHOP)) {
  const { id } = await shop.client.workspaces.register({ path });
  await shop.client.workspaces.saveConfig(id, { settings });
  return id;
}

async function startForm(workspace_id, options) {
  const page = await visit('', options);
  await page.getByLabel('Problem').fill('Why does checkout time out?');
  await page.getByLabel('Workspace').selectOption(workspace_id);
  return page;
}

async function pickModel(page, label, name) {
  await button(page, new RegExp(`^${label}:`)).click();
  await page.getByRole('option', { name }).click();
}

async function finishedRunOn(page) {
  await see(page.getByRole('article', { name: 'Report' }));
  return shop.client.runs.get(page.url().split('/').at(-1));
}

describe('the start form', () => {
  it('starts one run, however often a reply is lost', async () => {
    const id = await workspace();
    const page = await startForm(id);
    await page.route('**/v1/runs', async (route) => {
      await route.fetch();
      await route.abort();
    });
    for (let presses = 0; presses < 2; presses++) {
      await button(page, 'Start run').click();
      await alert(page, 'Cannot reach the gateway');
      await page.reload();
    }
    await page.unrouteAll();
    await button(page, 'Start run').click();
    await phaseIs(page, 'Answered');
    expect(await runsIn(id)).toHaveLength(1);

    // Asking the same again is then meant.
    await page.goBack();
    await page.getByLabel('Problem').fill('Why does checkout time out?');
    await button(page, 'Start run').click();
    await phaseIs(page, 'Answered');
    expect(await runsIn(id)).toHaveLength(2);
  });

  it('uses a chosen model for that run only', async () => {
    const page = await startForm(await workspace());
    await pickModel(page, 'Model', 'compatible:tree');
    await button(page, 'Start run').click();
    expect((await finishedRunOn(page)).models.solver).toBe('compatible:tree');
    await page.goBack();
    await page.getByLabel('Problem').fill('Why does payment retry?');
    await button(page, 'Start run').click();
    expect((await finishedRunOn(page)).models.solver).toBe(model);
  });

  it('keeps a new folder, and leads to its settings', async () => {
    await workspace();
    const folder = makeWorkspace(SHOP);
    const page = await startForm('another');
    await page.getByLabel('Folder').fill(folder);
    await button(page, 'Start run').click();
    await alert(page, 'This workspace has no model yet.');
    await workspace();
    await page.reload();
    expect(await page.getByLabel('Folder').inputValue()).toBe(folder);
    await page.getByRole('link', { name: 'Settings' }).click();
    await see(page.locator('.page-header').getByText(folder));
    await page.goBack();
    expect(await page.getByLabel('Folder').inputValue()).toBe(folder);
  });

  it('takes dropped logs and a `since`, and the report is copied as Markdown', async () => {
    const repository = new Repository();
    repository.commit('Add the shop', SHOP);
    repository.git('tag', 'v1');
    repository.commit('Shorten the timeout', { 'timeout.py': 'SECONDS = 2\n' });
    const page = await startForm(await workspace({ model }, repository.path), {
      permissions: ['clipboard-read', 'clipboard-write'],
    });
    const dataTransfer = await page.evaluateHandle(() => {
      const dropped = new DataTransfer();
      // More than nginx takes by default.
      dropped.items.add(
        new File(['checkout timed out\n'.repeat(70_000)], 'Ünï #1.log'),
      );
      dropped.items.add(new File(['KEY=1'], '.env'));
      return dropped;
    });
    await page.getByLabel('Problem').dispatchEvent('drop', { dataTransfer });
    await see(page.getByText('70,000 lines'));
    await alert(page, '.env is not added.');
    await page.getByLabel('Add or drop logs').setInputFiles(
      ['db.log.gz', 'wrong.log.gz'].map((name) => ({
        name,
        mimeType: 'application/gzip',
        buffer: gzipSync('slow\n'),
      })),
    );
    await button(page, 'Remove wrong.log.gz').click();
    await page.getByLabel('Changes since').fill(' v1 ');
    await page.reload();
    await button(page, 'Start run').click();

    const { id, report } = await finishedRunOn(page);
    const [started] = (await shop.client.runs.events(id)).items;
    const names = started.data.spec.workspace.sources
      .map(({ name }) => name)
      .join();
    expect(names).toMatch(/Ünï #1\.log.*db\.log/);
    expect(names).toMatch(/diff/);
    expect(names).not.toMatch(/wrong/);
    await button(page, 'Copy as Markdown').click();
    await see(button(page, 'Copied'));
    expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(
      report.display_text,
    );
  });

  it('shows a draft only to whoever typed it', async () => {
    const [first, next] = await Promise.all(
      ['first', 'next'].map((id) => shop.client.keys.create({ id })),
    );
    const page = await visit('');
    async function signInAs({ api_key }) {
      await see(page.getByLabel('Problem'));
      // As when a token expires.
      await page.evaluate(() => localStorage.removeItem('inquest.token'));
      await page.reload();
      await page.getByLabel('API key').fill(api_key);
      await page.keyboard.press('Enter');
    }
    await signInAs(first);
    await page.getByLabel('Problem').fill('Who leaked it?');
    await signInAs(next);
    expect(await page.getByLabel('Problem').inputValue()).toBe('');
    await signInAs(first);
    expect(await page.getByLabel('Problem').inputValue()).toBe(
      'Who leaked it?',
    );
  });

  it('can be worked by keyboard, as can the settings', async () => {
    await workspace();
    const page = await visit('');
    const { keyboard } = page;
    await tabTo(page, page.getByLabel('Problem'));
    await keyboard.type('Why does checkout time out?');
    await keyboard.press('Tab');
    await keyboard.press('End');
    await keyboard.press('Tab');
    await keyboard.type(makeWorkspace(SHOP));
    await keyboard.press('Tab');
    await keyboard.press('Enter');

    await see(page.getByRole('option', { name: model }));
    await keyboard.type('offline');
    await keyboard.press('Enter');
    await until(async () =>
      expect(await hasFocus(button(page, 'Every role: offline'))).toBe(true),
    );
    await tabTo(page, button(page, 'Save'));
    await keyboard.press('Enter');
    await saved(page);
    expect(await hasFocus(button(page, 'Save'))).toBe(true);

    await page.goBack();
    await tabTo(page, page.getByLabel('Add or drop logs'));
    await tabTo(page, button(page, /^Model:/));
    await keyboard.press('Enter');
    await keyboard.type(model);
    await keyboard.press('Enter');
    await until(async () =>
      expect(await hasFocus(button(page, `Model: ${model}`))).toBe(true),
    );
    await tabTo(page, button(page, 'Start run'));
    await keyboard.press('Enter');
    await phaseIs(page, 'Answered');
  });
});

describe('the settings', () => {
  it('show both sides of a conflict, and save what is chosen', async () => {
    const id = await workspace();
    const [one, two] = [
      await visit(`workspaces/${id}`),
      await visit(`workspaces/${id}`),
    ];
    await limit(two, 'Tokens').fill('200k');
    await limit(two, 'Jobs').fill('20');
    await limit(two, 'Agents at once').fill('2');
    await see(two.getByText('Draft kept.'));
    await limit(one, 'Tokens').fill('100k');
    await limit(one, 'Agents at once').fill('1');
    await one.getByLabel('Mode', { exact: true }).selectOption('quality');
    await button(one, 'Save').click();
    await saved(one);

    await button(two, 'Save').click();
    await see(
      two.getByRole('radio', { name: 'Yours: 200,000', checked: true }),
    );
    await two.getByRole('radio', { name: 'Saved: 100,000' }).check();
    expect(await limit(two, 'Tokens').inputValue()).toBe('100000');
    await button(two, /^Save$/).click();
    await saved(two);
    expect(await settingsOf(id)).toEqual({
      model,
      mode: 'quality',
      limits: { max_tokens: 100_000, max_jobs: 20, max_agents: 2 },
    });
  });

  it('read limits as the command line does, and keep no part of a bad one', async () => {
    const id = await workspace();
    const page = await visit(`workspaces/${id}`);
    await limit(page, 'Tokens').pressSequentially('300000x');
    await see(page.getByText('Draft kept.'));
    const { settings } = await shop.client.workspaces.draft(id);
    expect(settings.limits).toEqual({});
    await limit(page, 'Tokens').clear();
    await limit(page, 'Tokens').pressSequentially('300k');
    await limit(page, 'Seconds').fill('5m');
    await button(page, 'Save').click();
    await saved(page);
    expect((await settingsOf(id)).limits).toEqual({
      max_tokens: 300_000,
      max_seconds: 300,
    });
  });

  it('show a role that blocks the save, in a mode that does not use it', async () => {
    const id = await workspace();
    await shop.client.workspaces.saveDraft(id, {
      settings: { model, models: { alternative: 'nowhere:x' } },
    });
    const page = await visit(`workspaces/${id}`);
    await button(page, 'Save').click();
    await alert(page, 'nowhere');
    await button(page, 'Alternative: nowhere:x').click();
    await page.getByRole('option', { name: 'As the solver' }).click();
    await button(page, 'Save').click();
    await saved(page);
  });
});

describe('a run', () => {
  it('goes on with the connections of the terminal that opened the page', async () => {
    const refusing = await serveModel({ intercept: () => ({ status: 401 }) });
    const profileFor = (url) =>
      saveProfile({ env: { INQUEST_HOME: home, INQUEST_COMPATIBLE_URL: url } });
    const { id } = await shop.finish({
      profile_id: await profileFor(refusing.url),
    });
    const page = await visit(`runs/${id}`, {
      profile: await profileFor(shop.model.url),
    });
    await see(page.getByText(`inquest open ${id}`));
    await button(page, /^Go on$/).click();
    await phaseIs(page, 'Answered').finally(refusing.stop);
  });

  it('keeps a half-typed constraint when it pauses, and when it ends', async () => {
    const planner = gate();
    const { id } = await shop.start({ intercept: () => planner.opened });
    const page = await visit(`runs/${id}`);
    await button(page, 'Add a constraint').click();
    await page.keyboard.type('Keep ');
    await shop.client.runs.pause(id);
    await see(page.locator('.pause'));
    await page.keyboard.type('the ');
    await shop.client.runs.cancel(id);
    await see(page.getByText('The run has ended without this.'));
    await page.keyboard.type('schema');
    await page.reload();
    await button(page, 'Your unsent constraint').click();
    expect(
      await page.getByRole('textbox', { name: 'Constraint' }).inputValue(),
    ).toBe('Keep the schema');
    planner.open();
  });
});

describe('the list', () => {
  it('names workspaces, finds unread reports, and keeps its search on Back', async () => {
    const problem = 'Warum die Überlast im checkout?';
    const [read, unread] = [
      await shop.finish({ problem }),
      await shop.finish({ problem }),
    ];
    await shop.client.reports.ack(read.report.id);
    const page = await visit('');
    const rows = page.locator('.activity a');
    const count = (expected) =>
      until(async () => expect(await rows.count()).toBe(expected));
    await page.getByRole('searchbox').pressSequentially('überlast ?');
    await count(2);
    await page.getByRole('radio', { name: 'Unread' }).check();
    await count(1);
    await rows.getByText(unread.root.split('/').at(-1)).click();
    await until(async () =>
      expect((await shop.client.runs.report(unread.id)).delivery).toBe(
        'acknowledged',
      ),
    );
    await page.goBack();
    expect(await page.getByRole('searchbox').inputValue()).toBe('überlast ?');
    await see(page.getByText('Nothing matches'));
  });
});
