import { expect, it } from '@jest/globals';
import { freePort } from './ports';

it('gives no port twice, though nothing listens on it yet', async () => {
  const ports = new Set();
  // Among so many, chance alone would repeat about 25.
  for (let count = 0; count < 1000; count++) ports.add(await freePort());
  expect(ports.size).toBe(1000);
});
