import { serveStatic } from '@hono/node-server/serve-static';
import { Hono } from 'hono';
import type { Settings } from '../settings.ts';

/** Serves the built app and the map file. A path without a file extension is one of the app's screens. */
export function createStaticRoutes({ webDir, tiles }: Settings): Hono {
  const routes = new Hono();
  if (tiles.kind === 'pmtiles') routes.get(tiles.url, serveStatic({ path: tiles.file }));
  return routes.get(
    '*',
    async (context, next) => {
      await next();
      // The names of assets hold a hash of their content.
      const lasting = context.res.ok && context.req.path.startsWith('/assets/');
      context.res.headers.set('cache-control', lasting ? 'public, max-age=31536000, immutable' : 'no-cache');
    },
    serveStatic({
      root: webDir,
      precompressed: true,
      rewriteRequestPath: (path) => (/\.\w+$|^\/_/.test(path) ? path : '/index.html'),
    }),
  );
}
