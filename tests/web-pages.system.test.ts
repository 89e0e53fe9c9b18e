import { describe, expect, it } from '@jest/globals';
import { InquestClient } from '@inquest/client';
import { makeWorkspace, runCli } from '@inquest/testing';
import {
  alert,
  browserOn,
  button,
  phaseIs,
  see,
  until,
} from './support/browser';
import { scriptedStack, SHOP } from './support/scripted-stack';

const shop = scriptedStack();
const { load, visit, addressOf } = browserOn(shop);

const cli = (...args) =>
  runCli(args, {
    env: { INQUEST_URL: shop.stack.url, INQUEST_API_KEY: shop.stack.api_key },
  });

async function clientWithKey(body) {
  const { api_key } = await shop.client.keys.create(body);
  return new InquestClient({ url: shop.stack.url, api_key });
}

describe('the list', () => {
  it('begins empty, starts a run from its form, and finds it again', async () => {
    const page = await visit('');
    await see(page.getByText('Nothing here yet'));
    await page.getByLabel('Problem').fill('Why does payment retry 3 times?');
    await page.reload();
    await page.getByLabel('Folder').fill(makeWorkspace(SHOP));
    await button(page, 'Start run').click();
    await alert(page, 'This workspace has no model yet.');

    await button(page, /^Model:/).click();
    await page.getByRole('option', { name: 'compatible:leaf' }).click();
    await button(page, 'Start run').click();
    await phaseIs(page, 'Answered');
    await see(
      page.getByRole('heading', { name: 'Why does payment retry 3 times?' }),
    );

    await shop.client.investigations.step({
      step: 'Who pays twice?',
      findings: 'Nobody yet.',
      model: 'offline',
    });
    await page.getByRole('link', { name: 'Activity' }).click();
    const listed = (...questions) =>
      until(async () =>
        expect(
          await page.locator('.activity .question').allTextContents(),
        ).toEqual(
          questions.map((question) => expect.stringContaining(question)),
        ),
      );
    await listed('Who pays', 'Why does payment');
    expect(await page.getByLabel('Problem').inputValue()).toBe('');
    await page.getByRole('searchbox').fill('RETRY payment');
    await listed('Why does payment');
    await page.getByRole('radio', { name: 'Investigations' }).check();
    await see(page.getByText('Try fewer words, or clear a filter.'));
    await page.getByRole('searchbox').clear();
    await listed('Who pays');
    await page.getByRole('radio', { name: 'All' }).check();
    await page.getByLabel('State').selectOption('answered');
    await listed('Why does payment');
  });

  it('says what to do about a run, a session or a page that is not there', async () => {
    const page = await visit('runs/run-none');
    await alert(page, 'There is no run run-none.');
    await page.goto(
      await addressOf(`${shop.stack.url}/#/sessions/100%25%2Fnone`),
    );
    await see(page.getByText('100%/none'));
    await see(
      page.getByText('A report is saved when a run of this session ends.'),
    );
    await page.goto(await addressOf(`${shop.stack.url}/#/elsewhere`));
    await see(page.getByRole('link', { name: 'the list' }));
  });
});

describe('signing in', () => {
  it('works once by the link from `open`, which leaves the address', async () => {
    const { id } = await shop.finish();
    const link = (await cli('open', id.slice(0, 12), '--print')).stdout.trim();
    expect(link).not.toContain(shop.stack.api_key);
    const page = await load(link);
    await phaseIs(page, 'Answered');
    expect(page.url()).toBe(await addressOf(`${shop.stack.url}/#/runs/${id}`));
    await alert(await load(link), 'That link has been used, or has expired.');
  });

  it('by key leads on to the link that `plan` printed, and keeps no key', async () => {
    const { api_key } = shop.stack;
    const { stderr } = await cli(
      'plan',
      'Why does checkout time out?',
      '-w',
      makeWorkspace(SHOP),
      '--model',
      'compatible:leaf',
    );
    const page = await load(/Watch it at (\S+)/.exec(stderr)[1]);
    const urls = [];
    page.on('request', (request) => urls.push(request.url()));
    const field = page.getByLabel('API key');
    await field.fill('not-the-key');
    await field.press('Enter');
    await alert(page, 'That API key is not valid.');
    await field.fill(` ${api_key} `);
    await field.press('Enter');
    await phaseIs(page, 'Answered');

    const kept = () => page.evaluate(() => ({ ...localStorage }));
    const token = (await kept())['inquest.token'];
    expect(JSON.stringify([await kept(), urls, page.url()])).not.toContain(
      api_key,
    );
    await button(page, 'Sign out').click();
    await see(field);
    expect(await kept()).toEqual({});
    const signedOut = new InquestClient({
      url: shop.stack.url,
      api_key: token,
    });
    await expect(signedOut.runs.list()).rejects.toThrow(/not valid/);
  });

  it('with a read-only key for one workspace shows only that, until it is revoked', async () => {
    const { id, run } = await shop.finish();
    const client = await clientWithKey({
      id: 'reader',
      scope: 'read',
      workspace_ids: [run.workspace_id],
    });
    const page = await visit('', { client });
    await see(page.locator('.activity a'));
    expect(await page.locator('.activity a').count()).toBe(1);
    expect(await page.getByLabel('Problem').count()).toBe(0);
    await page.locator('.activity a').click();
    await button(page.getByRole('article'), 'Evidence for C1').click();
    await see(page.getByText('Checked when the run ended: unchanged'));
    await see(page.locator('mark'));
    expect((await shop.client.runs.report(id)).delivery).toBe('pending');

    await shop.client.keys.revoke('reader');
    await page.reload();
    await alert(page, 'Your sign-in has ended.');
  });
});

describe('the settings', () => {
  it('pick a model by chord, take typing literally, and survive a reload', async () => {
    const { workspaces, models } = shop.client;
    const { id } = await workspaces.register({ path: makeWorkspace(SHOP) });
    const page = await visit(`workspaces/${id}`);
    const search = page.getByRole('combobox', { name: 'Search models' });
    await see(page.getByRole('option', { name: 'compatible:tree' }));
    await search.pressSequentially('12');
    await search.press('Enter');
    expect(await search.inputValue()).toBe('12');
    await see(page.getByText('No model matches.'));

    const listed = (await models.list()).items.filter(
      ({ connection }) => connection === 'compatible',
    );
    await search.fill('COMPAT');
    await search.press('Meta+2');
    await see(page.getByRole('option', { name: listed[1].id, selected: true }));
    await search.press('Control+3');
    expect((await workspaces.draft(id)).settings).toBeNull();
    await search.press('Enter');

    await button(page, /^Critic:/).click();
    await page.keyboard.type('offline');
    await see(page.getByRole('option', { name: 'offline' }));
    await page.keyboard.press('Enter');
    const tokens = page.getByRole('textbox', { name: /^Tokens/ });
    await tokens.pressSequentially('91,234');
    await tokens.press('Control+1');
    expect(await tokens.inputValue()).toBe('91,234');
    await see(page.getByText('Draft kept.'));

    await page.reload();
    expect(await tokens.inputValue()).toBe('91234');
    await see(button(page, 'Critic: offline'));
    const agents = page.getByRole('textbox', { name: /^Agents at once/ });
    await agents.fill('9');
    await see(page.getByText('Type a whole number from 1 to 8.'));
    await button(page, 'Save').click();
    expect((await workspaces.config(id)).revision).toBe(0);
    await agents.fill('2');
    await button(page, 'Save').click();
    await see(page.getByText('Saved.', { exact: true }));
    expect((await workspaces.config(id)).settings).toEqual({
      model: listed[2].id,
      models: { critic: 'offline' },
      limits: { max_tokens: 91_234, max_agents: 2 },
    });
  });
});
