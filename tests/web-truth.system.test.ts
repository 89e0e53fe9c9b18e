import { relayTo } from '@inquest/testing';
import { describe, expect, it } from '@jest/globals';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import {
  alert,
  browserOn,
  button,
  phaseIs,
  see,
  until,
} from './support/browser';
import { gate, scriptedStack, SHOP } from './support/scripted-stack';

const shop = scriptedStack();
const { visit } = browserOn(shop);

const reportOn = (page) => page.getByRole('article', { name: 'Report' });
const slider = (page) => page.getByRole('slider', { name: 'Replay' });
const gone = (locator) => locator.waitFor({ state: 'detached' });

/** A run whose solvers wait until the test lets them go. */
async function solving(settings = {}) {
  const solver = gate();
  const started = await shop.start({
    intercept: ({ role }) => (role === 'solver' ? solver.opened : undefined),
    ...settings,
  });
  await until(() => expect(started.prompts.at(-1).role).toBe('solver'));
  return { ...started, release: solver.open };
}

async function visitThroughRelay(place) {
  const relay = await relayTo(shop.stack.url);
  return { relay, page: await visit(place, { url: relay.url }) };
}

describe('the slider', () => {
  it('shows only the jobs and constraints that existed then', async () => {
    const { id, release } = await solving();
    const { runs } = shop.client;
    await runs.input(id, { text: 'Keep the schema.', as_constraint: true });
    release();
    await runs.wait(id);
    const { items } = await runs.events(id, { limit: 500 });
    const first = items.find(({ type }) => type === 'JobDispatched');

    const page = await visit(`runs/${id}`);
    const jobs = page.getByRole('region', { name: 'Jobs' });
    await see(page.getByText('Keep the schema.'));
    await see(jobs.getByText('Critic'));
    await slider(page).fill(`${first.version}`);
    await gone(page.getByText('Keep the schema.'));
    await see(jobs.getByText('Queued'));
    expect(await jobs.getByRole('listitem').count()).toBe(1);
    expect(await jobs.textContent()).toContain('0 requests');
  });

  it('says so when a version cannot be had, and shows no other', async () => {
    const { id } = await shop.finish();
    const { relay, page } = await visitThroughRelay(`runs/${id}`);
    await slider(page).fill('2');
    await phaseIs(page, 'Running');
    relay.cut();
    await slider(page).fill('5');
    await alert(page, /gateway/);
    expect(await page.locator('[data-node], .budget, .report').count()).toBe(0);
    expect(await slider(page).inputValue()).toBe('5');
    relay.mend();
    await button(page, 'Try again').click();
    await see(page.locator('[data-node]'));
  });

  it('keeps its handle still while the run grows', async () => {
    const { id, release } = await solving();
    const page = await visit(`runs/${id}`);
    await slider(page).fill('2');
    const handle = () => slider(page).evaluate(({ value, max }) => value / max);
    const before = await handle();
    release();
    const { version } = await shop.client.runs.wait(id);
    await see(page.getByText(`Event 2 of ${version}`));
    expect(await handle()).toBe(before);
    await slider(page).press('End');
    await phaseIs(page, 'Answered');
  });
});

describe('an open page', () => {
  it('says that it is out of touch when the gateway hangs, and then catches up', async () => {
    const { id, release } = await solving();
    const { relay, page } = await visitThroughRelay(`runs/${id}`);
    const live = page.getByText('Live', { exact: true });
    await page.getByRole('radio', { name: 'Events' }).check();
    await see(page.getByRole('listitem').getByText(/Job J\d+ solves/));
    await see(live);
    relay.hang();
    release();
    await see(page.getByText('This page is out of touch'));
    expect(await live.count()).toBe(0);
    relay.mend();
    await phaseIs(page, 'Answered');
    await see(page.getByRole('listitem').getByText('Run finished'));
  });

  it('counts active time during a slow request', async () => {
    const { id, release } = await solving();
    const page = await visit(`runs/${id}`);
    const meter = page.getByRole('meter', { name: 'Active time' });
    const seconds = async () =>
      Number(await meter.getAttribute('aria-valuenow'));
    const before = await seconds();
    await until(async () =>
      expect(await seconds()).toBeGreaterThan(before + 1),
    );
    release();
  });

  it('lets "just now" age', async () => {
    const { id } = await shop.finish();
    const page = await visit('');
    await page.clock.install();
    await page.locator(`[href$="${id}"]`).click();
    await see(reportOn(page).getByText('just now'));
    await page.clock.fastForward('05:20');
    await see(reportOn(page).getByText('5 minutes ago'));
  });
});

describe('a citation', () => {
  it('is marked in the Markdown that is copied', async () => {
    const { id, root, report } = await shop.finish();
    writeFileSync(join(root, report.claims[0].citations[0].path), '# gone\n');
    const page = await visit(`runs/${id}`, {
      permissions: ['clipboard-read', 'clipboard-write'],
    });
    async function copied() {
      await see(reportOn(page).getByText('1 stale claim', { exact: true }));
      await button(page, 'Copy as Markdown').click();
      await see(button(page, 'Copied'));
      return page.evaluate(() => navigator.clipboard.readText());
    }
    expect(await copied()).toContain(
      '(**Stale:** what this cites has changed.)',
    );

    await page.route('**/verify', (route) => route.abort());
    await page.reload();
    expect(await copied()).toMatch(
      /^\*\*Stale:\*\* What 1 claim cites has changed/,
    );
  });

  it('stays stale, marked unchecked, when the next check fails', async () => {
    const { id, root, report } = await shop.finish();
    writeFileSync(join(root, report.claims[0].citations[0].path), '# gone\n');
    const page = await visit(`runs/${id}`);
    const stale = reportOn(page).getByText('1 stale claim', { exact: true });
    await see(stale);

    await page.route('**/verify', (route) => route.abort());
    for (const checkAgain of [
      () => page.evaluate(() => dispatchEvent(new Event('visibilitychange'))),
      () => page.reload(),
    ]) {
      await checkAgain();
      await see(reportOn(page).getByText('Unchecked'));
      expect(await stale.count()).toBe(1);
    }
  });

  it('is marked at the lines that it has moved to', async () => {
    const { id, root, report } = await shop.finish();
    const { path, start_line, end_line } = report.claims[0].citations[0];
    writeFileSync(join(root, path), '#\n'.repeat(7) + SHOP[path]);
    const page = await visit(`runs/${id}`);
    await button(reportOn(page), /Moved/).first().click();
    await see(page.locator('mark'));
    const numbers = await page.locator('.quoted .number').allTextContents();
    expect([numbers[0], numbers.at(-1)].map(Number)).toEqual([
      start_line + 7,
      end_line + 7,
    ]);
  });
});

describe('with the gateway down', () => {
  it('signing out says that the sign-in was not withdrawn', async () => {
    const { relay, page } = await visitThroughRelay('');
    await see(button(page, 'Sign out'));
    relay.cut();
    await button(page, 'Sign out').click();
    await alert(page, 'the gateway could not withdraw it');
    expect(await page.evaluate(() => localStorage.length)).toBe(0);
  });

  it('neither a save nor a change is called kept', async () => {
    const { workspace_id: id } = (await shop.finish()).run;
    await shop.client.workspaces.saveDraft(id, {
      settings: { model: 'offline' },
    });
    const { relay, page } = await visitThroughRelay(`workspaces/${id}`);
    await see(page.getByText('Draft kept.'));
    relay.cut();
    await button(page, 'Save').click();
    await see(page.getByText('Not saved.'));
    await page.getByLabel('Mode', { exact: true }).selectOption('quality');
    await see(page.getByText('Your last change is not kept.'));
    await alert(page, /gateway/);
    relay.mend();
    await button(page, 'Save').click();
    await see(page.getByText('Saved.', { exact: true }));
  });
});
