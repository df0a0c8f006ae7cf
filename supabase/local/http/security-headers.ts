import { isPublicHost } from '../../functions/_shared/public-host.ts';

interface Site {
  tiles: { kind: 'url' | 'pmtiles'; url: string } | { kind: 'none' };
  /** Where the API is, if not on the page's own origin. */
  supabaseUrl?: string;
  publicUrl?: string;
}

/** What Leaflet puts in place of `{s}`. */
const TILE_SUBDOMAINS = ['a', 'b', 'c'];

/** None for a relative URL, which `'self'` covers. */
function originsOf(template: string): string[] {
  const urls = TILE_SUBDOMAINS.map((subdomain) => template.replaceAll('{s}', subdomain));
  return [...new Set(urls.filter((url) => URL.canParse(url)).map((url) => new URL(url).origin))];
}

/** HSTS forbids accepting a self-made certificate, on every port of a host. So only a public name on 443 gets it. */
function suitsHsts(publicUrl: string): boolean {
  const { protocol, port, hostname } = new URL(publicUrl);
  return protocol === 'https:' && port === '' && isPublicHost(hostname);
}

export function securityHeaders({ tiles, supabaseUrl, publicUrl }: Site): Record<string, string> {
  const api = supabaseUrl ? originsOf(supabaseUrl).flatMap((origin) => [origin, origin.replace('http', 'ws')]) : [];
  const policy = {
    'default-src': ["'none'"],
    'script-src': ["'self'"],
    'style-src': ["'self'"],
    // Leaflet cancels a tile by pointing it at an empty `data:` image.
    'img-src': ["'self'", 'data:', ...(tiles.kind === 'url' ? originsOf(tiles.url) : [])],
    // `'self'` covers the WebSocket to the same host. Chromium checks Leaflet's empty image here too.
    'connect-src': ["'self'", ...api, ...(tiles.kind === 'pmtiles' ? originsOf(tiles.url) : []), 'data:'],
    'manifest-src': ["'self'"],
    'worker-src': ["'self'"],
    'base-uri': ["'none'"],
    'form-action': ["'self'"],
    'frame-ancestors': ["'none'"],
  };
  return {
    'Content-Security-Policy': Object.entries(policy)
      .map(([directive, sources]) => `${directive} ${sources.join(' ')}`)
      .join('; '),
    'Cross-Origin-Opener-Policy': 'same-origin',
    'Permissions-Policy': 'geolocation=(self), screen-wake-lock=(self), camera=(), microphone=(), payment=()',
    // OpenStreetMap requires a Referer. A path would tell it which pair is open.
    'Referrer-Policy': 'strict-origin',
    'X-Content-Type-Options': 'nosniff',
    'X-Frame-Options': 'DENY',
    ...(publicUrl && suitsHsts(publicUrl) && { 'Strict-Transport-Security': 'max-age=15552000' }),
  };
}
