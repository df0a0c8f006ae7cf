// Only files of the build are ever written to a cache: no API reply, position, tile or config.json.
import { worker } from './scope.ts';

declare const BUILD_VERSION: string;
declare const BUILD_FILES: string[];

const CACHE_PREFIX = 'samen-app-';
const CACHE_NAME = CACHE_PREFIX + BUILD_VERSION;
const FILES = new Set(BUILD_FILES);
const SHELL = '/';
const NOT_A_SCREEN = /\.\w+$|^\/(_|healthz$|(auth|rest|realtime|functions)\/)/;

export const isScreen = (path: string): boolean => !NOT_A_SCREEN.test(path);

export async function precache(): Promise<void> {
  const cache = await caches.open(CACHE_NAME);
  await cache.addAll([SHELL, ...FILES].map((path) => new Request(path, { priority: 'low' })));
}

/** Asked for by a page that has just started. Any other tab may still run an older version, and need its chunks. */
export async function dropOldVersions(): Promise<void> {
  const tabs = await worker.clients.matchAll({ type: 'window', includeUncontrolled: true });
  const names = await caches.keys();
  if (tabs.length > 1 || worker.registration.installing || worker.registration.waiting) return;
  const old = names.filter((name) => name.startsWith(CACHE_PREFIX) && name !== CACHE_NAME);
  await Promise.all(old.map((name) => caches.delete(name)));
}

function cached(path: string, cacheName?: string): Promise<Response | undefined> {
  return caches.match(path, { cacheName, ignoreVary: true }).catch(() => undefined);
}

/** The page's headers follow the server's settings, which can change without a new build. */
async function refreshShellHeaders(): Promise<void> {
  const [kept, fresh] = await Promise.all([cached(SHELL, CACHE_NAME), fetch(SHELL)]);
  if (!kept || !fresh.ok || (await kept.text()) !== (await fresh.clone().text())) return;
  await (await caches.open(CACHE_NAME)).put(SHELL, fresh);
}

export function answerFromCache(event: FetchEvent): void {
  const { request } = event;
  const { origin, pathname } = new URL(request.url);
  if (request.method !== 'GET' || origin !== location.origin) return;
  const answer = (kept: Promise<Response | undefined>): void =>
    event.respondWith(kept.then((response) => response ?? fetch(request)));

  if (request.mode === 'navigate' && isScreen(pathname)) {
    answer(cached(SHELL, CACHE_NAME));
    event.waitUntil(refreshShellHeaders().catch(() => {}));
  } else if (pathname.startsWith('/assets/')) {
    // These names hold a hash of their content, so any version's copy is right.
    answer(cached(pathname));
  } else if (FILES.has(pathname)) {
    answer(cached(pathname, CACHE_NAME));
  }
}
