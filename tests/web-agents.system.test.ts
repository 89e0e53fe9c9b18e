import { readFile } from '@inquest/testing';
import { it } from '@jest/globals';
import { browserOn, phaseIs, see } from './support/browser';
import { gate, scriptedStack } from './support/scripted-stack';

const shop = scriptedStack();
const browser = browserOn(shop);

it('shows an agent waiting for its model, and then what it has read', async () => {
  const [opened, held] = [gate(), gate()];
  const moves = [
    opened.opened.then(() => ({
      status: 429,
      headers: { 'Retry-After': '5' },
    })),
    { calls: [readFile('shop/<b>retry.py', 120, 180)] },
    held.opened,
  ];
  const { id } = await shop.start({
    intercept: ({ role }) => (role === 'solver' ? moves.shift() : undefined),
  });
  const page = await browser.visit(`runs/${id}`);
  const agents = page.getByRole('list', { name: 'Agents at work' });
  await see(agents.getByText('thinking'));
  opened.open();
  await see(agents.getByText(/waiting to try again.*HTTP 429/));
  await see(agents.getByText('after reading shop/<b>retry.py:120-180'));
  held.open();
  await phaseIs(page, /answered|partial/i);
  await agents.waitFor({ state: 'detached' });
});
