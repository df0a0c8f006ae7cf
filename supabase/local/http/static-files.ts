import { serveStatic } from '@hono/node-server/serve-static';
import { Hono } from 'hono';

/** Serves the built app. A path without a file extension is one of its screens. */
export function createStaticRoutes(webDir: string): Hono {
  return new Hono().get(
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
