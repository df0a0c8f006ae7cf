import { expect, test } from 'vitest';
import { securityHeaders } from '../../supabase/local/http/security-headers.ts';

const tiles = { kind: 'none' };
const policy = (site) => securityHeaders(site)['Content-Security-Policy'].split('; ');

test.each([
  ['https://tiles.example:8443/{z}/{x}/{y}.png?key=secret', 'https://tiles.example:8443'],
  ['https://t-{s}.example/{z}/{x}/{y}', 'https://t-a.example https://t-b.example https://t-c.example'],
])('the tiles at %s allow images from there only', (url, sources) => {
  expect(policy({ tiles: { kind: 'url', url } })).toEqual(
    expect.arrayContaining([`img-src 'self' data: ${sources}`, "connect-src 'self' data:"]),
  );
});

test('a hosted API, its WebSocket and a hosted map file can be reached', () => {
  const site = {
    tiles: { kind: 'pmtiles', url: 'https://maps.example/a.pmtiles' },
    supabaseUrl: 'https://api.example/',
  };
  expect(policy(site)).toContain("connect-src 'self' https://api.example wss://api.example https://maps.example data:");
});

test.each([
  ['https://samen.example.com', true],
  ['https://samen.example.com:8443', false],
  ['http://samen.example.com', false],
  ['https://192.168.1.2', false],
  ['https://[fd00::1]', false],
  ['https://pi.local', false],
  ['https://pi', false],
  [undefined, false],
])('HSTS for %s: %s', (publicUrl, isSent) => {
  expect('Strict-Transport-Security' in securityHeaders({ tiles, publicUrl })).toBe(isSent);
});
