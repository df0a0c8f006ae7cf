import { devices, type Page } from '@playwright/test';

export const PUBLIC_URL = 'https://samen.test';

const NAVIGATORS = {
  Android: { userAgent: devices['Pixel 7'].userAgent },
  Safari: { userAgent: devices['iPhone 15'].userAgent, standalone: false },
  'Home Screen': { userAgent: devices['iPhone 15'].userAgent, standalone: true },
};

/** From the next load on, the page takes itself for this phone. */
export function holdPhone(page: Page, phone: keyof typeof NAVIGATORS) {
  return page.addInitScript((values) => {
    for (const [name, value] of Object.entries(values))
      Object.defineProperty(navigator, name, { value, configurable: true });
  }, NAVIGATORS[phone]);
}

/** As with `--public-url`. The shared test server is on loopback, for which the set-up is not offered. */
export function givePublicUrl(page: Page, publicUrl = PUBLIC_URL) {
  return page.route('**/config.json', async (route) => {
    await route.fulfill({ json: { ...(await (await route.fetch()).json()), publicUrl } });
  });
}

export async function readyPhone(page: Page, phone: keyof typeof NAVIGATORS = 'Android') {
  await holdPhone(page, phone);
  await givePublicUrl(page);
  return page;
}
