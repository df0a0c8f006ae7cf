import { expect, test } from 'vitest';
import { deviceName } from '../../../web/src/features/safety/device-name.ts';
import { outsideHost } from '../../../web/src/features/safety/outside-host.ts';

const IPHONE = 'Mozilla/5.0 (iPhone; CPU iPhone OS 17_5 like Mac OS X) AppleWebKit/605.1.15 (KHTML, like Gecko)';
const blink = (system) => `Mozilla/5.0 (${system}) AppleWebKit/537.36 (KHTML, like Gecko)`;

test.each([
  ['Safari', 'iPhone', `${IPHONE} Version/17.5 Mobile/15E148 Safari/604.1`],
  ['Chrome', 'iPhone', `${IPHONE} CriOS/126.0.6478.54 Mobile/15E148 Safari/604.1`],
  ['Firefox', 'iPhone', `${IPHONE} FxiOS/127.0 Mobile/15E148 Safari/605.1.15`],
  [undefined, 'iPhone', `${IPHONE} Mobile/15E148`],
  ['Chrome', 'Android', `${blink('Linux; Android 10; K')} Chrome/126.0.0.0 Mobile Safari/537.36`],
  [
    'Samsung Internet',
    'Android',
    `${blink('Linux; Android 10; K')} SamsungBrowser/25.0 Chrome/121.0.0.0 Safari/537.36`,
  ],
  ['Edge', 'Windows', `${blink('Windows NT 10.0; Win64; x64')} Chrome/126.0.0.0 Safari/537.36 Edg/126.0.0.0`],
  ['Opera', 'Mac', `${blink('Macintosh; Intel Mac OS X 10_15_7')} Chrome/125.0.0.0 Safari/537.36 OPR/111.0.0.0`],
  ['Chrome', 'Chromebook', `${blink('X11; CrOS x86_64 14541.0.0')} Chrome/126.0.0.0 Safari/537.36`],
  ['Firefox', 'Linux', 'Mozilla/5.0 (X11; Linux x86_64; rv:127.0) Gecko/20100101 Firefox/127.0'],
  [undefined, undefined, 'Your own phone, do not sign out'],
  [undefined, undefined, null],
])('a sign-in is named %s on %s', (browser, system, userAgent) => {
  expect(deviceName(userAgent)).toEqual({ browser, system });
});

test.each([
  ['https://tile.example.org/{z}/{x}/{y}.png?key=secret', 'tile.example.org'],
  ['https://{s}.tile.example.org/{z}/{x}/{y}.png', 'tile.example.org'],
  ['/tiles/{z}/{x}/{y}.png', undefined],
  ['https://samen.example/tiles/{z}/{x}/{y}.png', undefined],
])('the outside host of %s is %s', (url, host) => {
  expect(outsideHost(url, 'https://samen.example')).toBe(host);
});
