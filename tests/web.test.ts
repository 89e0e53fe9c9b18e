import { describe, expect, it } from '@jest/globals';
import { scriptedStack } from './support/scripted-stack';

const shop = scriptedStack();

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
    const ids = async (query) =>
      (await shop.client.recent.list(query)).items.map(({ id }) => id);

    expect(await ids({ q: ' cpu  100 ' })).toEqual([investigation, run]);
    expect(await ids({ q: '100%' })).toEqual([run]);
    expect(await ids({ q: 'c_u' })).toEqual([]);
    expect(await ids({ q: run.slice(0, 12) })).toEqual([run]);
    expect(await ids({ q: 'cpu', kind: 'run' })).toEqual([run]);
    expect(await ids({ phase: 'concluded' })).toEqual([investigation]);
    await expect(ids({ q: 'a\0' })).rejects.toThrow(/control characters/);
  });
});
