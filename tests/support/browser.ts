import { afterAll, afterEach, beforeAll, expect } from '@jest/globals';
import { eventually } from '@inquest/testing';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium } from 'playwright-core';
import { nginxBefore } from './nginx';

const PATIENCE_MS = 60_000;

function findChromium() {
  const found = process.env.PATH.split(delimiter)
    .flatMap((folder) =>
      ['chromium', 'chromium-browser'].map((name) => join(folder, name)),
    )
    .find(existsSync);
  const path = process.env.CHROMIUM_PATH ?? found;
  if (path) return path;
  throw new Error(
    'The browser tests need Chromium. Install it (apt-get install chromium), or name it in CHROMIUM_PATH.',
  );
}

/**
 * One browser for a test file, and a fresh profile for each visit. A test fails if one of its
 * pages throws, breaks the content security policy, or asks anyone but the gateway for anything.
 * With BEHIND_NGINX set, every page comes through nginx.
 */
export function browserOn(shop) {
  let browser;
  let faults = [];
  const proxies = new Map();

  beforeAll(async () => {
    browser = await chromium.launch({
      executablePath: findChromium(),
      args: [
        '--disable-background-networking',
        '--disable-component-update',
        '--disable-quic',
        '--disable-sync',
        '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
      ],
    });
  });

  afterEach(async () => {
    await Promise.all(browser.contexts().map((context) => context.close()));
    const found = faults;
    faults = [];
    expect(found).toEqual([]);
  });

  afterAll(async () => {
    await browser?.close();
    await Promise.all([...proxies.values()].map(({ stop }) => stop()));
  });

  /** Where the browser finds what the gateway has at this address. */
  async function addressOf(url) {
    if (!process.env.BEHIND_NGINX) return url;
    const { origin } = new URL(url);
    if (!proxies.has(origin)) proxies.set(origin, await nginxBefore(origin));
    return url.replace(origin, proxies.get(origin).url);
  }

  async function load(direct_url, options = {}) {
    const url = await addressOf(direct_url);
    const context = await browser.newContext({
      viewport: { width: 1360, height: 860 },
      ...options,
    });
    context.setDefaultTimeout(PATIENCE_MS);
    const page = await context.newPage();
    page.on('pageerror', (error) => faults.push(error.message));
    page.on('console', (message) => {
      if (/Content Security Policy|Trusted/i.test(message.text()))
        faults.push(message.text());
    });
    page.on('request', (request) => {
      if (new URL(request.url()).origin !== new URL(url).origin)
        faults.push(request.url());
    });
    await page.goto(url);
    return page;
  }

  /** Signed in, as by `inquest open`. */
  async function visit(
    place,
    {
      url = shop.stack.url,
      client = shop.client,
      profile = '',
      ...options
    } = {},
  ) {
    const { code } = await client.access.createCode();
    return load(`${url}/#/${place}?code=${code}&profile=${profile}`, options);
  }

  return { load, visit, addressOf };
}

export const see = (locator) => locator.first().waitFor();

export const button = (within, name) => within.getByRole('button', { name });

export const alert = (page, text) =>
  see(page.getByRole('alert').getByText(text));

export const until = (check) => eventually(check, PATIENCE_MS);

export const phaseIs = (page, phase) =>
  see(page.getByRole('status', { name: 'Phase' }).getByText(phase));

export const hasFocus = (locator) =>
  locator.evaluate((element) => element.matches(':focus'));

/** Presses Tab until the element has the focus. */
export async function tabTo(page, locator) {
  await see(locator);
  for (let presses = 0; presses < 80; presses++) {
    if (await hasFocus(locator.first())) return;
    await page.keyboard.press('Tab');
  }
  throw new Error(`Tab never reaches ${locator}.`);
}
