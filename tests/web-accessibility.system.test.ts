import { beforeAll, describe, it } from '@jest/globals';
import { expectAccessible } from './support/accessibility';
import { browserOn, button, see } from './support/browser';
import { gate, scriptedStack } from './support/scripted-stack';

const shop = scriptedStack();
const { load, visit } = browserOn(shop);
const made = {};

beforeAll(async () => {
  const { runs, investigations, workspaces } = shop.client;
  made.run = (
    await shop.finish({
      model: 'compatible:tree',
      mode: 'quality',
      budget: 'large',
    })
  ).run;
  const { workspace_id } = made.run;
  await workspaces.saveConfig(workspace_id, {
    settings: { model: 'compatible:leaf' },
  });

  const planner = gate();
  const { id } = await shop.start({ intercept: () => planner.opened });
  made.paused = await runs.pause(id);
  planner.open();

  const step = {
    step: 'Why does checkout time out?',
    findings: 'Large carts are slow.',
    next_step_required: true,
  };
  const { session_id } = await investigations.step({
    ...step,
    hypothesis: 'The payment timeout is too short.',
    model: 'offline',
  });
  await investigations.step({
    ...step,
    findings: 'It retries.',
    continuation_id: session_id,
    model: 'compatible:leaf',
  });
  await runs.wait(
    (await investigations.challenge(session_id, { workspace_id })).id,
  );
  made.investigation_id = session_id;
});

describe.each(['light', 'dark'])(
  'axe-core, in %s colours, passes',
  (colorScheme) => {
    // Text that is fading in has no contrast yet.
    const options = { colorScheme, reducedMotion: 'reduce' };

    it('signing in', async () => {
      const page = await load(`${shop.stack.url}/#/?code=used`, options);
      await expectAccessible(page, page.getByRole('alert'));
    });

    it('the list, its form and the model picker', async () => {
      const page = await visit('', options);
      await page.getByLabel('Add or drop logs').setInputFiles({
        name: 'app.log',
        mimeType: 'text/plain',
        buffer: Buffer.from('slow\n'),
      });
      await see(page.locator('.activity a'));
      await expectAccessible(page, button(page, 'Remove app.log'));
      await button(page, /^Model:/).click();
      await expectAccessible(
        page,
        page.getByRole('option', { name: 'compatible:leaf' }),
      );
      await page.keyboard.type('no such model');
      await expectAccessible(page, page.getByText('No model matches.'));
    });

    it('a run, its events and a citation', async () => {
      const page = await visit(`runs/${made.run.id}`, options);
      await see(page.locator('.jobs li'));
      await expectAccessible(page, page.getByText('just now'));
      await page.getByRole('radio', { name: 'Events' }).check();
      await expectAccessible(page, page.locator('.event-log li'));
      await button(page.getByRole('article'), 'Evidence for C1').click();
      await expectAccessible(page, page.locator('mark'));
    });

    it('a paused run and its dialogs', async () => {
      const page = await visit(`runs/${made.paused.id}`, options);
      await expectAccessible(page, page.locator('[data-node]'));
      for (const name of ['Add a constraint', 'Cancel']) {
        await button(page, name).click();
        await expectAccessible(page, page.getByRole('dialog'));
        await page.keyboard.press('Escape');
      }
    });

    it('an investigation and its challenge', async () => {
      const page = await visit(
        `investigations/${made.investigation_id}`,
        options,
      );
      await expectAccessible(page, page.getByText('Open the run'));
      await button(page, 'Challenge').click();
      await expectAccessible(page, page.getByRole('dialog'));
    });

    it('a session, and a page that is not there', async () => {
      const page = await visit(`sessions/${made.run.session_id}`, options);
      await page.locator('.saved-report > summary').click();
      await expectAccessible(page, page.getByText('just now'));
      await page.evaluate(() => (location.hash = '#/elsewhere'));
      await expectAccessible(page, page.getByText('There is no such page'));
    });

    it('the settings, new and in conflict', async () => {
      const fresh = await visit(
        `workspaces/${made.paused.workspace_id}`,
        options,
      );
      await expectAccessible(
        fresh,
        fresh.getByRole('option', { name: 'compatible:leaf' }),
      );

      const { workspace_id } = made.run;
      const save = (settings) =>
        shop.client.workspaces.saveConfig(workspace_id, { settings });
      await save({ model: 'compatible:leaf' });
      const page = await visit(`workspaces/${workspace_id}`, options);
      await page.getByRole('textbox', { name: /^Agents at once/ }).fill('9');
      await save({ model: 'offline', limits: { max_tokens: 50_000 } });
      await page.getByRole('textbox', { name: /^Tokens/ }).fill('300k');
      await expectAccessible(page, page.getByText('saved elsewhere'));
    });
  },
);
