import { play, relayTo } from '@inquest/testing';
import { describe, expect, it } from '@jest/globals';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import {
  browserOn,
  button,
  hasFocus,
  phaseIs,
  see,
  tabTo,
  until,
} from './support/browser';
import { LARGE_GRAPH } from './support/large-graph';
import { gate, scriptedStack, SHOP } from './support/scripted-stack';

const shop = scriptedStack(() => ({ env: { INQUEST_LEASE_SECONDS: '5' } }));
const { visit } = browserOn(shop);

const model = 'compatible:tree';
const reportOn = (page) => page.getByRole('article', { name: 'Report' });
const cards = (page, status = '') =>
  page.locator(`[data-node]${status && `[data-status=${status}]`}`);
const count = (locator, expected) =>
  until(async () => expect(await locator.count()).toBe(expected));
const deliveryOf = async (id) => (await shop.client.runs.report(id)).delivery;
const dense = (text) => text.replace(/\s/g, '');

/** A run whose requests in these roles wait until the test lets them go. */
async function held(roles, settings = {}) {
  const gates = Object.fromEntries(roles.map((role) => [role, gate()]));
  const started = await shop.start({
    model,
    intercept: ({ role }) => gates[role]?.opened,
    ...settings,
  });
  return { ...started, release: (role) => gates[role].open() };
}

describe('a run in the browser', () => {
  it("shows a step's details, with each claim's evidence offered once", async () => {
    const problem = 'Design a migration from checkout timeouts to deadlines';
    const { id, report } = await shop.finish({ model, problem });
    const page = await visit(`runs/${id}`);
    const step = reportOn(page)
      .getByRole('listitem')
      .filter({ hasText: /^S1/ });
    await see(step.getByText('Keep its name'));
    const { claim_ids } = report.steps[0];
    expect(claim_ids).toHaveLength(2);
    for (const claim_id of claim_ids)
      await count(button(step, `Evidence for ${claim_id}`), 1);
  });

  it('is drawn live to its end, opens a citation, and is acknowledged', async () => {
    const { id, release } = await held(['planner', 'solver', 'synthesizer']);
    const page = await visit(`runs/${id}`);
    await count(cards(page, 'planning'), 1);
    release('planner');
    await count(cards(page, 'ready'), 3);
    await count(page.locator('.react-flow__edge'), 3);
    release('solver');
    await count(cards(page, 'accepted'), 3);
    await count(cards(page, 'composing'), 1);
    expect(await reportOn(page).count()).toBe(0);
    release('synthesizer');
    await phaseIs(page, 'Answered');
    await until(async () => expect(await deliveryOf(id)).toBe('acknowledged'));

    const { report, budget } = await shop.client.runs.get(id);
    const tokens = page.getByRole('meter', { name: 'Tokens' });
    expect(await tokens.getAttribute('aria-valuenow')).toBe(
      `${budget.tokens.spent}`,
    );

    const [citation] = report.claims[0].citations;
    await button(reportOn(page), 'Evidence for C1').click();
    const sheet = page.getByRole('dialog');
    await see(sheet.locator('mark'));
    const marked = await sheet.locator('mark').allTextContents();
    expect(dense(marked.join(''))).toBe(dense(citation.quote));
    expect(await sheet.locator('.quoted .number').first().innerText()).toBe(
      `${citation.start_line}`,
    );
    await see(sheet.getByText('Current', { exact: true }));
    await page.keyboard.press('Escape');

    await cards(page).nth(1).click();
    const node = page.getByRole('region', { name: 'Node N2' });
    await count(
      node.getByRole('region', { name: 'Jobs' }).getByRole('listitem'),
      3,
    );
    await see(node.getByText('The scripted critic supports everything.'));
    await see(node.getByText('Sources passed.'));
  });

  it('stays pending while the page is closed, or hidden', async () => {
    const { id, release } = await held(['solver']);
    const closed = await visit(`runs/${id}`);
    await count(cards(closed, 'ready'), 3);
    await closed.close();
    release('solver');
    const { session_id } = await shop.client.runs.wait(id);

    // Listing a session's reports draws none of them.
    const page = await visit(`sessions/${session_id}`);
    await see(page.getByText('Unread'));
    const setVisibility = (value) =>
      page.evaluate((value) => {
        Object.defineProperty(document, 'visibilityState', {
          value,
          configurable: true,
        });
        document.dispatchEvent(new Event('visibilitychange'));
      }, value);
    await setVisibility('hidden');
    await page.getByText('Why does checkout time out?').click();
    await see(reportOn(page).getByText('just now'));
    expect(await deliveryOf(id)).toBe('pending');

    await setVisibility('visible');
    await page.getByText('Unread').waitFor({ state: 'detached' });
    expect(await deliveryOf(id)).toBe('acknowledged');
  });

  it('says whether a quote has moved or gone since the run', async () => {
    const { id, root, report } = await shop.finish();
    const { path, start_line } = report.claims[0].citations[0];
    writeFileSync(join(root, path), `# one\n# two\n${SHOP[path]}`);
    const page = await visit(`runs/${id}`);
    await see(button(reportOn(page), new RegExp(`:${start_line + 2}-.*Moved`)));

    writeFileSync(join(root, path), '# rewritten\n');
    await page.reload();
    await see(reportOn(page).getByText('1 stale claim', { exact: true }));
    await button(reportOn(page), /Stale/).click();
    await see(page.getByRole('dialog').getByText('no longer there'));
    await see(page.getByRole('dialog').locator('mark'));
  });

  it('catches up after a lost connection, with every event once', async () => {
    const relay = await relayTo(shop.stack.url);
    const { id, release } = await held(['solver', 'synthesizer']);
    const page = await visit(`runs/${id}`, { url: relay.url });
    await count(cards(page, 'ready'), 3);
    await page.getByRole('radio', { name: 'Events' }).check();
    await see(page.getByText(/N4: Job J\d+ solves/));

    relay.cut();
    release('solver');
    await see(page.getByText('The connection is lost.'));
    await until(async () =>
      expect((await shop.client.runs.get(id)).nodes[0].status).toBe(
        'composing',
      ),
    );
    expect(await cards(page, 'ready').count()).toBe(3);
    relay.mend();
    await count(cards(page, 'accepted'), 3);
    release('synthesizer');
    await see(page.getByRole('listitem').getByText('Run finished'));

    const { items } = await shop.client.runs.events(id, { limit: 500 });
    const shown = await page.locator('.event-log .id').allTextContents();
    expect(shown.reverse()).toEqual(items.map(({ version }) => `${version}`));
    await count(page.getByText('The connection is lost.'), 0);
  });

  it('is replayed event by event', async () => {
    const { id } = await shop.finish({ model });
    const { items } = await shop.client.runs.events(id, { limit: 500 });
    const split = items.find(({ type }) => type === 'SplitApproved').version;
    const page = await visit(`runs/${id}`);
    const slider = page.getByRole('slider', { name: 'Replay' });
    await slider.fill(`${split - 1}`);
    await phaseIs(page, 'Running');
    await count(cards(page), 1);
    expect(await reportOn(page).count()).toBe(0);
    await slider.press('ArrowRight');
    await count(cards(page), 4);
    await see(page.getByText('N1: Split into N2, N3, N4'));
    await slider.fill(`${items.length - 3}`);
    await button(page, 'Play the run again').click();
    await see(reportOn(page));
  });

  it('shows the candidates against the checks in quality mode', async () => {
    const { id, run } = await shop.finish({
      model: 'compatible:repair',
      mode: 'quality',
    });
    const page = await visit(`runs/${id}`);
    const table = page.getByRole('table', { name: 'Candidates of N1' });
    await count(table.getByRole('columnheader', { name: /^N1\.\d/ }), 3);
    const marks = await table.locator('tbody td .badge').allTextContents();
    expect(marks.map((mark) => mark.toLowerCase())).toEqual(
      run.nodes[0].matrix.checks.flatMap(({ marks }) =>
        marks.map(({ mark }) => mark),
      ),
    );
    await see(reportOn(page).getByText('N1: a repair, delivered.'));
  });

  it('keeps HTML, a javascript: link and a remote image as text', async () => {
    let requests = 0;
    const remote = createServer((_, response) => response.end(`${++requests}`));
    await once(remote.listen(0, '127.0.0.1').unref(), 'listening');
    const image = `http://127.0.0.1:${remote.address().port}/pixel.png`;
    const pieces = [
      '<script>window.ran = true</script>',
      `<img src="${image}" onerror="window.ran = true">`,
      '[click](javascript:window.ran=true)',
      '<javascript:window.ran=true>',
      `![pixel](${image})`,
      '<!here> @channel',
    ];
    const text = `${pieces.join('\n\n')}\n\n\u001b[31m`;
    const { id } = await shop.finish({
      problem: `Why does checkout time out? ${text}`,
      files: {
        'checkout.py': `def checkout_timeout(): # ${pieces.join(' ')}\n`,
      },
      intercept(prompt) {
        const move = play(prompt);
        if (prompt.role !== 'solver' || !move.text) return move;
        const claim = `**Bold** ${pieces.join(' ')} [checkout.py:1].`;
        return { text: `${claim}\n\n${text}` };
      },
    });

    const page = await visit(`runs/${id}`);
    await see(reportOn(page).locator('strong', { hasText: 'Bold' }));
    await button(reportOn(page), 'Evidence for C1').click();
    await see(page.locator('mark'));
    const places = [
      '.page-header pre',
      '.candidate .prose',
      '.report .prose',
      '.report .claims',
      '.lines',
    ];
    for (const place of places) {
      const shown = await page.locator(place).textContent();
      for (const piece of pieces) expect(shown).toContain(piece);
      expect(shown).not.toContain('\u001b');
    }
    const active = 'main :is(img, script, [href^="javascript" i])';
    expect(await page.locator(active).count()).toBe(0);
    expect(await page.evaluate(() => window.ran)).toBeUndefined();
    expect(requests).toBe(0);
  });
});

describe('the cards', () => {
  it('pause, resume, add a constraint and cancel', async () => {
    const { id, release } = await held(['solver', 'synthesizer']);
    const page = await visit(`runs/${id}`);
    await button(page, /^Pause$/).click();
    await phaseIs(page, 'Paused');
    await button(page, /^Go on$/).click();
    await phaseIs(page, 'Running');

    await button(page, 'Add a constraint').click();
    await page.keyboard.type('Keep the schema.');
    await page.reload();
    await button(page, 'Add a constraint').click();
    await page.keyboard.press('Control+Enter');
    await see(page.getByRole('list', { name: 'Said during the run' }));
    expect((await shop.client.runs.get(id)).inputs).toMatchObject([
      { text: 'Keep the schema.', status: 'constraint' },
    ]);

    release('solver');
    await button(page, /^Cancel$/).click();
    await button(page, 'Cancel the run').click();
    await phaseIs(page, 'Cancelled');
    await see(reportOn(page));
    release('synthesizer');
  });

  it('spell out a second charge before a lost request is sent again', async () => {
    const { id, prompts, release } = await held(['solver'], {
      model: 'compatible:leaf',
    });
    const page = await visit(`runs/${id}`);
    await count(cards(page, 'ready'), 1);
    await until(() => expect(prompts).toHaveLength(2));
    await shop.stack.process('executor').kill();
    release('solver');
    await shop.stack.process('executor').start();

    const retry = button(page, /may be charged twice/);
    await see(retry);
    expect(prompts).toHaveLength(2);
    await retry.click();
    await phaseIs(page, 'Answered');
  });
});

describe('every reader', () => {
  it('can reach the graph and the evidence by keyboard', async () => {
    const { id } = await shop.finish({
      model,
      problem: 'Why is checkout slow on Fridays?',
    });
    const page = await visit('');
    await tabTo(page, page.getByRole('searchbox'));
    await page.keyboard.type('fridays');
    await count(page.locator('.activity a'), 1);
    await tabTo(page, page.locator('.activity a'));
    await page.keyboard.press('Enter');
    await tabTo(page, cards(page));
    expect(page.url()).toContain(id);
    for (const [key, node] of [
      ['Right', 'N2'],
      ['Down', 'N3'],
      ['Down', 'N4'],
      ['Up', 'N3'],
      ['Left', 'N1'],
    ]) {
      await page.keyboard.press(`Arrow${key}`);
      await see(page.getByRole('region', { name: `Node ${node}` }));
      expect(await hasFocus(page.locator(`[data-node=${node}]`))).toBe(true);
    }

    const reference = button(reportOn(page), 'Evidence for C2');
    await tabTo(page, reference);
    await page.keyboard.press('Enter');
    await see(page.locator('mark'));
    await page.keyboard.press('Escape');
    await until(async () => expect(await hasFocus(reference)).toBe(true));
  });

  it.each([
    ['light', 'rgb(247, 247, 249)'],
    ['dark', 'rgb(13, 14, 18)'],
  ])('gets %s pages that fit a phone', async (colorScheme, background) => {
    const { id, run } = await shop.finish({
      model,
      mode: 'quality',
      budget: 'large',
    });
    const viewport = { width: 360, height: 740 };
    for (const [place, text] of [
      ['', 'Why does checkout'],
      [`runs/${id}`, 'Candidates by check'],
      [`workspaces/${run.workspace_id}`, 'compatible:tree'],
    ]) {
      const page = await visit(place, { colorScheme, viewport });
      await see(page.getByText(text));
      expect(
        await page.evaluate(() => [
          document.documentElement.scrollWidth,
          getComputedStyle(document.body).backgroundColor,
        ]),
      ).toEqual([viewport.width, background]);
    }
  });

  it('can pan and choose among 128 nodes without their being drawn again', async () => {
    const { id } = await shop.start(LARGE_GRAPH);
    const page = await visit(`runs/${id}`);
    await shop.client.runs.wait(id);
    await see(reportOn(page));
    await count(cards(page), 128);
    await count(page.locator('.react-flow__edge'), 127);
    await button(page, 'Fit view').click();

    await page.evaluate(() => {
      window.touched = new Set();
      new MutationObserver((changes) => {
        for (const { target } of changes)
          window.touched.add(target.closest('[data-id]')?.dataset.id);
      }).observe(document.querySelector('.react-flow__nodes'), {
        subtree: true,
        attributes: true,
        childList: true,
      });
    });
    const view = () =>
      page.locator('.react-flow__viewport').getAttribute('style');
    const before = await view();
    const { x, y } = await page.locator('.graph').boundingBox();
    await page.mouse.move(x + 10, y + 10);
    await page.mouse.down();
    await page.mouse.move(x + 40, y + 30, { steps: 10 });
    await page.mouse.up();
    expect(await view()).not.toBe(before);
    await page.locator('[data-node=N1]').press('ArrowRight');
    await see(page.getByRole('region', { name: 'Node N2' }));
    expect(await page.evaluate(() => [...window.touched].sort())).toEqual([
      'N1',
      'N2',
    ]);
  });
});
