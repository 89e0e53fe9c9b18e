import { afterAll, beforeAll, describe, expect, it } from '@jest/globals';
import { makeWorkspace, say, serveModel, startStack } from '@inquest/testing';
import { browserOn, button, hasFocus, see, until } from './support/browser';
import { gate, SHOP } from './support/scripted-stack';

const shop = {};
let planning;
const { visit } = browserOn(shop);

beforeAll(async () => {
  shop.model = await serveModel({
    intercept: ({ role }) =>
      role === 'reviewer'
        ? say({
            confidence: 'low',
            agreement: 'partly',
            blind_spots: ['The pool size.'],
            reason: 'One trace only.',
          })
        : role === 'planner'
          ? planning.opened
          : undefined,
  });
  shop.stack = await startStack({
    env: { INQUEST_COMPATIBLE_URL: shop.model.url },
  });
  shop.client = shop.stack.client;
});

afterAll(async () => {
  await shop.stack?.stop();
  await shop.model?.stop();
});

const step = (body) =>
  shop.client.investigations.step({
    step: 'Why does checkout time out?',
    findings: 'Only large carts are slow.',
    model: 'compatible:leaf',
    next_step_required: true,
    ...body,
  });

describe('an investigation in the browser', () => {
  it('shows new steps as they come, with lineage, evidence and both confidences', async () => {
    const { session_id: id } = await step({
      hypothesis: 'The database is slow.',
      confidence: 'low',
    });
    const page = await visit(`investigations/${id}`, {
      viewport: { width: 360, height: 740 },
    });
    await see(page.getByRole('listitem', { name: 'H1' }));
    await step({
      continuation_id: id,
      findings: 'A query runs for <b>each</b> item.',
      hypothesis: 'Each item costs a query.',
      confidence: 'high',
      contradicts: ['H1'],
      use_assistant_model: true,
    });

    await see(
      page.getByRole('img', {
        name: 'Step 1: caller low. Step 2: caller high, reviewer low.',
      }),
    );
    await see(
      page.getByRole('listitem', { name: 'H2' }).getByText('revises H1'),
    );
    const first = page.getByRole('listitem', { name: 'H1' });
    await see(first.getByText('Superseded'));
    await button(first, 'step 2 against').click();
    const second = page.getByRole('listitem', { name: 'Step 2' });
    expect(await hasFocus(second)).toBe(true);
    await see(second.getByText('A query runs for <b>each</b> item.'));
    await see(second.getByText('The pool size.'));
    expect(
      await page.evaluate(() => document.documentElement.scrollWidth),
    ).toBe(360);
  });

  it('forks at a step, and leaves the original as it was', async () => {
    const { session_id: id } = await step({});
    await step({ continuation_id: id, findings: 'A dead end.' });
    const page = await visit(`investigations/${id}`);
    await button(
      page.getByRole('listitem', { name: 'Step 1' }),
      'Fork',
    ).click();
    const origin = page.getByRole('link', { name: 'Forked at step 1' });
    await see(origin);
    await see(page.getByText('Fork of an investigation'));
    await see(page.getByText('copied from the original'));
    expect(await page.getByText('A dead end.').count()).toBe(0);
    await origin.click();
    await see(page.getByText('A dead end.'));
    expect(await page.getByText('copied from').count()).toBe(0);
  });

  it('marks a step that no model analysed', async () => {
    const { session_id: id } = await step({});
    await step({ continuation_id: id, findings: 'More.', model: 'offline' });
    const page = await visit(`investigations/${id}`);
    await see(
      page.getByRole('listitem', { name: 'Step 2' }).getByText('Not analysed'),
    );
    expect(await page.getByText('Not analysed').count()).toBe(1);
  });

  it('is challenged, and the verdicts come back with their citations', async () => {
    const { session_id: id } = await step({
      hypothesis: 'The payment timeout is too short.',
      rival: ['The retry step never ends.'],
    });
    const page = await visit(`investigations/${id}`);
    planning = gate();
    await button(page, 'Challenge').click();
    await page.getByLabel('Folder').fill(makeWorkspace(SHOP));
    await button(page, /^Model:/).click();
    // Closes only the inner of the two dialogs.
    await page.keyboard.press('Escape');
    await button(page, /^Model:/).click();
    await page.getByRole('option', { name: 'compatible:leaf' }).click();
    await button(page, 'Start').click();
    await see(page.getByText('A run is testing H1, H2'));
    planning.open();

    const about = (name) => page.getByRole('listitem', { name });
    await see(about('H1').locator('summary', { hasText: 'Supported' }));
    await see(about('H2').locator('summary', { hasText: 'Contradicted' }));
    await button(about('H2'), /shop\/\w+\.py:/).click();
    await see(page.getByRole('dialog').locator('mark'));
    expect(await page.getByText('A run is testing').count()).toBe(0);
  });

  it("is challenged in its own workspace, and shows that run's pause", async () => {
    const register = () =>
      shop.client.workspaces.register({ path: makeWorkspace(SHOP) });
    const { id: workspace_id } = await register();
    await register();
    await shop.client.workspaces.saveConfig(workspace_id, {
      settings: { model: 'compatible:leaf' },
    });
    const { session_id: id } = await step({
      workspace_id,
      hypothesis: 'The payment timeout is too short.',
    });
    const page = await visit(`investigations/${id}`);
    planning = gate();
    await button(page, 'Challenge').click();
    await until(async () =>
      expect(await page.getByLabel('Workspace').inputValue()).toBe(
        workspace_id,
      ),
    );
    await button(page, 'Start').click();
    await see(page.getByText('A run is testing H1'));

    const [challenge] = (await shop.client.investigations.get(id)).challenges;
    await shop.client.runs.pause(challenge.run_id);
    await see(page.getByText('The run that tests H1 is paused.'));
    expect(await page.getByText('A run is testing').count()).toBe(0);
    planning.open();
    await button(page, /^Go on$/).click();
    await see(page.locator('summary', { hasText: 'Supported' }));
  });
});
