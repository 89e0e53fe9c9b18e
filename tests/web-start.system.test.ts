import { makeWorkspace, PlayedLoki } from '@inquest/testing';
import { afterAll, expect, it } from '@jest/globals';
import { join } from 'node:path';
import { expectAccessible } from './support/accessibility';
import { browserOn, button, phaseIs, see, until } from './support/browser';
import { gate, scriptedStack, SHOP } from './support/scripted-stack';

const SECRET = `ghp_${'a7Zp3Lm9'.repeat(5)}`;

const loki = await new PlayedLoki().start();
loki.push(Date.now() - 60_000, { service_name: 'checkout' }, 'timed out');
afterAll(() => loki.stop());

const source = {
  type: 'loki',
  url: loki.url,
  headers: { 'X-Scope-OrgID': PlayedLoki.TENANT },
};
const folder = makeWorkspace({
  sources: JSON.stringify({ sources: { logs: source, audit: source } }),
});
const shop = scriptedStack(() => ({
  env: {
    INQUEST_LIVE_SOURCES: join(folder, 'sources'),
    INQUEST_MAX_AGENTS: '1',
  },
}));
const { visit } = browserOn(shop);

const open = (place) => visit(place, { reducedMotion: 'reduce' });
const box = (page, name) => page.getByRole('checkbox', { name });
const masked = (page, place) =>
  page.getByText(`Masked 1 secret-looking value in the ${place}.`);

async function workspaceWith(settings) {
  const path = makeWorkspace(SHOP);
  const { id } = await shop.client.workspaces.register({ path });
  await shop.client.workspaces.saveConfig(id, {
    settings: { model: 'offline', ...settings },
  });
  return id;
}

async function ask(page, workspace_id, problem = 'Why does it time out?') {
  await page.getByLabel('Workspace').selectOption(workspace_id);
  await page.getByLabel('Problem').fill(problem);
}

it('tells the author of a problem and of a follow-up that a secret was masked', async () => {
  const workspace_id = await workspaceWith();
  const page = await open('');
  await ask(page, workspace_id, `Why is ${SECRET} refused?`);
  await button(page, 'Start run').click();
  await see(masked(page, 'problem'));

  await page.getByLabel('Follow-up question').fill(`And ${SECRET}?`);
  await button(page, /^Ask/).click();
  await see(masked(page, 'question'));
  expect(await masked(page, 'problem').count()).toBe(0);
  expect(await page.content()).not.toContain(SECRET);
});

it('shows a queued run its place as it moves up, and what was masked in a constraint', async () => {
  const { open: release, opened } = gate();
  const { prompts } = await shop.start({ intercept: () => opened });
  await until(() => expect(prompts).not.toEqual([]));
  const [ahead, own] = [await shop.start(), await shop.start()];
  const page = await open(`runs/${own.id}`);
  await see(page.getByText('at place 2 in the queue'));
  await shop.client.runs.cancel(ahead.id);
  await see(page.getByText('at place 1 in the queue'));

  await button(page, 'Add a constraint').click();
  await page.getByLabel('Constraint', { exact: true }).fill(`Use ${SECRET}.`);
  await button(page, 'Add and plan again').click();
  await expectAccessible(page, masked(page, 'text'));
  release();
  await phaseIs(page, /answered|partial/i);
  expect(await page.getByText('in the queue').count()).toBe(0);
});

it("starts from a workspace's live sources, and reads only those that are ticked", async () => {
  const [saved, other] = [
    await workspaceWith({ live: 'logs' }),
    await workspaceWith(),
  ];
  const page = await open('');
  await ask(page, saved);
  await until(async () =>
    expect(await box(page, 'logs').isChecked()).toBe(true),
  );
  await box(page, 'audit').check();
  await box(page, 'logs').uncheck();
  await expectAccessible(page, box(page, 'audit'));
  await ask(page, other);
  expect(await box(page, 'audit').isChecked()).toBe(false);
  expect(loki.requests).toEqual([]);

  await ask(page, saved);
  await button(page, 'Start run').click();
  await phaseIs(page, /answered|partial/i);
  const { rows } = await shop.client.tables.query({
    run_id: /runs\/([\w-]+)/.exec(page.url())[1],
    sql: 'SELECT DISTINCT source FROM logs',
  });
  expect(rows).toEqual([[expect.stringContaining('audit')]]);
});

it("saves a workspace's live sources", async () => {
  const id = await workspaceWith();
  const page = await open(`workspaces/${id}`);
  await box(page, 'logs').check();
  await button(page, 'Save').click();
  await until(async () => {
    const { settings } = await shop.client.workspaces.config(id);
    expect(settings.live).toBe('logs');
  });
});
