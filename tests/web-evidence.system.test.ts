import { makeWorkspace, Repository, useTools } from '@inquest/testing';
import { beforeAll, describe, expect, it } from '@jest/globals';
import { execFileSync } from 'node:child_process';
import { basename, join } from 'node:path';
import { expectAccessible } from './support/accessibility';
import { alert, browserOn, button, see } from './support/browser';
import { scriptedStack, SHOP } from './support/scripted-stack';

const shop = scriptedStack();
const { visit } = browserOn(shop);

// Text that is fading in has no contrast yet.
const open = (place) => visit(place, { reducedMotion: 'reduce' });
const runOn = (page) =>
  shop.client.runs.get(/runs\/([\w-]+)/.exec(page.url())[1]);
const texts = (locator) => locator.allTextContents();

async function expectAlwaysAccessible(page, shown) {
  for (const colorScheme of ['dark', 'light']) {
    await page.emulateMedia({ colorScheme });
    await expectAccessible(page, shown);
  }
}

async function startForm(folder) {
  const { id } = await shop.client.workspaces.register({ path: folder });
  await shop.client.workspaces.saveConfig(id, {
    settings: { model: 'offline' },
  });
  const page = await open('');
  await page.getByLabel('Workspace').selectOption(id);
  return page;
}

describe('the start form', () => {
  it('takes further repositories, and keeps them when one is refused', async () => {
    const billing = makeWorkspace({
      'intake.py': 'def take_invoice():\n    pass\n',
    });
    const page = await startForm(makeWorkspace(SHOP));
    await page.getByLabel('Problem').fill('Where does take_invoice run?');
    await button(page, 'Add a repository').click();
    await button(page, 'Add a repository').click();
    await page.getByLabel('Further repository 1').fill(join(billing, 'absent'));
    await page.getByLabel('Further repository 2').fill(` ${billing} `);
    await button(page, 'Start run').click();
    await alert(page, 'absent');
    await expectAlwaysAccessible(page, page.getByLabel('Further repository 2'));

    await button(page, 'Remove repository 1').click();
    await button(page, 'Start run').click();
    await see(button(page, `@repos/${basename(billing)}/intake.py`));
    expect(await page.getByText('No comparison').count()).toBe(0);
  });

  it('takes an onset, and the run plots each shift around it and opens its lines', async () => {
    const folder = join(makeWorkspace({}), 'shop');
    execFileSync(process.execPath, ['examples/generate.mjs', folder]);
    const page = await startForm(folder);
    await page.getByLabel('Problem').fill('Why do orders fail?');
    await page.getByLabel('Onset').fill('14:00');
    await page
      .getByLabel('Add or drop logs')
      .setInputFiles(
        ['checkout', 'payments'].map((name) =>
          join(folder, `logs/${name}.log`),
        ),
      );
    await see(button(page, 'Remove checkout.log'));
    await see(button(page, 'Remove payments.log'));
    await button(page, 'Start run').click();

    const changed = page.getByRole('region', { name: 'What changed' });
    await see(changed.getByText('14:00:00 UTC, as given'));
    const { suspects } = await shop.client.tables.comparisonOf(
      (await runOn(page)).id,
    );
    const shifts = suspects.flatMap((suspect) => suspect.shifts);
    const plots = changed.getByRole('img', { name: /onset at 14:00:00/ });
    expect(await plots.count()).toBe(shifts.length);

    const [{ series, examples, query }] = shifts;
    const plot = plots.first();
    expect(await plot.locator('.before, .after').count()).toBe(
      series.points.filter(({ value }) => value !== null).length,
    );
    const [before, onset, after] = await Promise.all(
      [
        plot.locator('.before').last(),
        plot.locator('.onset'),
        plot.locator('.after').first(),
      ].map((part) =>
        part.evaluate((shape) => {
          const { x, height } = shape.getBBox();
          return { x, height };
        }),
      ),
    );
    expect(before.x).toBeLessThan(onset.x);
    expect(onset.x).toBeLessThan(after.x);
    expect(after.height).toBeGreaterThan(before.height);
    await see(page.getByRole('article', { name: 'Report' }));
    await expectAlwaysAccessible(page, plot);

    await changed.getByText('Show the lines').first().click();
    const sheet = page.getByRole('dialog');
    await see(sheet.getByText(`@included/payments.log:${examples[0].line}`));
    expect(await texts(sheet.locator('samp'))).toEqual(
      examples.map(({ text }) => text),
    );
    expect(await texts(sheet.locator('td'))).toEqual(
      query.rows.flat().map(String),
    );
    await expectAlwaysAccessible(page, sheet);

    await page.keyboard.press('Escape');
    const [first, last] = [series.points[0], series.points.at(-1)];
    const clock = ({ time }) => time.slice(11, 19);
    await plot.locator('.bar').last().click();
    const lines = sheet.getByRole('region', { name: clock(last) });
    await see(lines);
    const into_step = (await texts(lines.locator('samp'))).map(
      (text) => /\d\d:\d\d:\d\d/.exec(text)[0] >= clock(last),
    );
    expect(new Set(into_step)).toEqual(new Set([true]));
    await expectAlwaysAccessible(page, lines);

    await sheet.getByLabel('Step').selectOption(first.time);
    await see(sheet.getByText(`from ${clock(first)} UTC has no such line`));
  });
});

describe('a citation', () => {
  const HOST = 'https://github.com/acme/shop';
  const SQL =
    'SELECT level, count(*) AS lines FROM logs GROUP BY ALL ORDER BY ALL';
  const invoice = (seconds) =>
    `def send_invoice(order):\n    timeout = ${seconds}\n    return post(order, timeout)\n`;
  let run, first, second;

  /** Reads a commit, a file, a search and a query, then cites each. */
  function solve(prompt) {
    if (prompt.role !== 'solver') return undefined;
    const commit = `@commits/${second.slice(0, 8)}`;
    if (prompt.turn === 0)
      return useTools(
        prompt,
        { name: 'deep_read_file', arguments: { path: commit } },
        { name: 'deep_read_file', arguments: { path: 'invoice.py' } },
        { name: 'deep_search_files', arguments: { query: 'timeout' } },
        { name: 'deep_query', arguments: { sql: SQL } },
      );
    const named = (folder) =>
      new RegExp(`${folder}/[\\da-f]{8}`).exec(JSON.stringify(prompt))[0];
    return {
      text: [
        `The timeout rose [${commit}:6-7].`,
        'It is now 9 [invoice.py:2].',
        `Two lines name it [${named('@searches')}].`,
        `Two orders failed [${named('@queries')}].`,
      ].join('\n\n'),
    };
  }

  beforeAll(async () => {
    const repository = new Repository();
    first = repository.commit('Open the shop', { 'invoice.py': invoice(5) });
    second = repository.commit('Wait <b>longer</b>', {
      'invoice.py': invoice(9),
    });
    repository.git('remote', 'add', 'origin', HOST);
    repository.git('update-ref', 'refs/remotes/origin/main', second);
    const { id } = await shop.client.workspaces.register({
      path: repository.path,
    });
    const text = ['INFO paid', 'ERROR <i>declined</i>', 'ERROR declined']
      .map((line, second) => `2026-01-05 15:00:0${second} ${line}\n`)
      .join('');
    run = await shop.finish({
      workspace_id: id,
      sources: [{ name: 'shop.log', text }],
      intercept: solve,
    });
  });

  async function opened(isWanted) {
    const index = run.report.claims
      .flatMap(({ citations }) => citations)
      .findIndex(isWanted);
    expect(index).toBeGreaterThanOrEqual(0);
    const page = await open(`runs/${run.id}`);
    await page.getByRole('article').locator('.citation').nth(index).click();
    const sheet = page.getByRole('dialog');
    await expectAlwaysAccessible(page, sheet.locator('.lines, .record'));
    return sheet;
  }

  it('of a change opens as a diff, under its file and commit', async () => {
    const sheet = await opened(({ commit }) => commit === first);
    const rows = (kind) => texts(sheet.locator(`[data-row=${kind}]`));
    expect(await rows('commit')).toEqual([expect.stringContaining(second)]);
    await see(button(sheet.page(), `invoice.py:2 at ${first.slice(0, 8)}`));
    expect(await rows('file')).toEqual(['invoice.py']);
    expect(await rows('removed')).toEqual(['2-    timeout = 5']);
    expect(await rows('added')).toEqual(['2+    timeout = 9']);
    expect(await texts(sheet.locator('mark'))).toEqual(['    timeout = 5']);
  });

  it('of a file opens with its link and its last change', async () => {
    const sheet = await opened(({ kind }) => kind === 'file');
    expect(await sheet.getByRole('link').getAttribute('href')).toContain(
      `${HOST}/blob/${second}/invoice.py`,
    );
    expect(await sheet.getByText('Last changed').innerText()).toMatch(
      new RegExp(`${second.slice(0, 8)}.*Wait <b>longer</b>`),
    );
  });

  it('of a search opens as its hits', async () => {
    const sheet = await opened(({ kind }) => kind === 'search');
    const hits = sheet.getByRole('region', { name: '2 hits' });
    expect(await texts(hits.getByRole('listitem'))).toEqual([
      'invoice.py:2timeout = 9',
      'invoice.py:3return post(order, timeout)',
    ]);
  });

  it('of a query opens as a table under its SQL', async () => {
    const sheet = await opened(({ kind }) => kind === 'query');
    expect(await sheet.locator('pre').innerText()).toBe(SQL);
    expect(await texts(sheet.locator('th'))).toEqual(['level', 'lines']);
    expect(await texts(sheet.locator('td'))).toEqual([
      'ERROR',
      '2',
      'INFO',
      '1',
    ]);
    await see(sheet.getByText('ERROR <i>declined</i>'));
  });
});

describe('a follow-up', () => {
  it('starts one run, though its first reply is lost and the page reloaded', async () => {
    const { id } = await shop.finish();
    const question = 'Who calls the payment step?';
    const page = await open(`runs/${id}`);
    await page.route('**/ask', async (route) => {
      await route.fetch();
      await route.abort();
    });
    await page.getByLabel('Follow-up question').fill(question);
    await button(page, /^Ask/).click();
    await expectAlwaysAccessible(page, page.getByRole('alert'));

    await page.unroute('**/ask');
    await page.reload();
    await button(page, /^Ask/).click();
    await see(page.getByRole('link', { name: 'Follows up on an earlier run' }));
    expect(await runOn(page)).toMatchObject({
      problem: question,
      follow_up_to: id,
    });
    const { items } = await shop.client.runs.list();
    expect(JSON.stringify(items).split(question)).toHaveLength(2);
  });
});
