import { describe, expect, it } from '@jest/globals';
import { scriptedStack } from './support/scripted-stack';

const shop = scriptedStack();

const ids = async (query) =>
  (await shop.client.recent.list(query)).items.map(({ id }) => id);

describe('the gateway', () => {
  it('serves the page and what it names without a key, under a strict policy', async () => {
    const page = await fetch(shop.stack.url);
    const policy = page.headers.get('content-security-policy');
    expect(policy).toContain("default-src 'none'");
    expect(policy).not.toMatch(/unsafe|\*|https?:|data:/);
    const paths = (await page.text()).match(/web\/[\w.]+/g);
    expect(paths).toHaveLength(3);
    for (const path of paths)
      expect((await fetch(`${shop.stack.url}/${path}`)).status).toBe(200);
    expect((await fetch(`${shop.stack.url}/web/gateway.js`)).status).toBe(404);
  });

  it('leaves zod out of the page, since its policy forbids the code that zod compiles', async () => {
    const reply = await fetch(`${shop.stack.url}/web/licenses.txt`);
    const bundled = (await reply.text()).split('\n');
    expect(bundled).toContain('# react');
    expect(bundled).not.toContain('# zod');
  });

  it('gives the excerpt behind a citation, and no other', async () => {
    const { id, report } = await shop.finish();
    const { artifact_id, path, quote } = report.claims[0].citations[0];
    expect(await shop.client.artifacts.get(id, artifact_id)).toMatchObject({
      path,
      text: expect.stringContaining(quote),
    });
    await expect(shop.client.artifacts.get(id, 'constructor')).rejects.toThrow(
      /cites no artifact/,
    );
  });

  it('lists by words, kind and phase', async () => {
    const { id: run } = await shop.finish({
      problem: 'Why is the checkout 100% CPU?',
    });
    const { session_id: investigation } = await shop.client.investigations.step(
      {
        step: 'Is the CPU at 100 always?',
        findings: 'No.',
        model: 'offline',
      },
    );
    expect(await ids({ q: ' cpu  100 ' })).toEqual([investigation, run]);
    expect(await ids({ q: '100%' })).toEqual([run]);
    expect(await ids({ q: 'c_u' })).toEqual([]);
    expect(await ids({ q: run.slice(0, 12) })).toEqual([run]);
    expect(await ids({ q: 'cpu', kind: 'run' })).toEqual([run]);
    expect(await ids({ phase: 'concluded' })).toEqual([investigation]);
    await expect(ids({ q: 'a\0' })).rejects.toThrow(/control characters/);
  });

  it('searches the whole question, in any case of any script', async () => {
    const long = `Überlast ${'again and '.repeat(200)}ΟΔΟΣ (очередь) STRASSE`;
    const { id: run } = await shop.finish({ problem: long });
    const { session_id: investigation } = await shop.client.investigations.step(
      { step: long, findings: 'No.', model: 'offline' },
    );
    for (const q of ['üBERLAST', 'u\u0308berlast', 'οδος (ОЧЕРЕДЬ)', 'straße'])
      expect(await ids({ q })).toEqual([investigation, run]);
    expect(await ids({ q: 'Über.ast' })).toEqual([]);
    expect(await shop.client.admin.rebuild()).toMatchObject({
      corrected_rows: 0,
    });
  });

  it('pages through the reports that are unread', async () => {
    const runs = [];
    for (let n = 0; n < 3; n++)
      runs.unshift(await shop.finish({ problem: 'Is checkout mailed?' }));
    await shop.client.reports.ack(runs[1].report.id);
    const query = { q: 'mailed', unread: true, limit: 1 };
    const first = await shop.client.recent.list(query);
    expect(first.items).toMatchObject([{ id: runs[0].id, unread: true }]);
    expect(
      await shop.client.recent.list({ ...query, cursor: first.next_cursor }),
    ).toMatchObject({ items: [{ id: runs[2].id }], next_cursor: null });
  });

  it('gives the jobs as they stood at any version', async () => {
    const { id, run } = await shop.finish({ model: 'compatible:tree' });
    const { runs } = shop.client;
    for (let at = 1; at <= run.version; at++) {
      const { budget } = await runs.get(id, { at });
      const { items } = await runs.attempts(id, { at });
      const replied = items.filter(({ reply }) => reply !== null);
      expect(items).toHaveLength(budget.jobs);
      expect(replied.reduce((sum, { spend }) => sum + spend.tokens, 0)).toBe(
        budget.tokens.spent,
      );
    }
    expect(await runs.attempts(id, { at: run.version })).toEqual(
      await runs.attempts(id),
    );
  });
});
