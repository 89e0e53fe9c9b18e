import { expect } from '@jest/globals';
import axe from 'axe-core';
import { see } from './browser';

/** Once `shown` is there, axe-core finds no serious or critical violation. */
export async function expectAccessible(page, shown) {
  await see(shown);
  await page.evaluate(axe.source);
  const { violations, passes } = await page.evaluate(() => window.axe.run());
  expect(passes.length).toBeGreaterThan(0);
  expect(
    violations
      .filter(({ impact }) => ['serious', 'critical'].includes(impact))
      .flatMap(({ id, nodes }) =>
        nodes.map(
          ({ html, failureSummary }) => `${id}: ${html} ${failureSummary}`,
        ),
      ),
  ).toEqual([]);
}
