import { Hono, type MiddlewareHandler } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import { HTTPException } from 'hono/http-exception';
import type { Pool } from 'pg';
import type { Handler } from '../../functions/_shared/call.ts';
import { PUBLIC_KEY } from '../auth/tokens.ts';
import { query } from '../database/database.ts';
import { logFailure } from '../errors.ts';
import type { Settings } from '../settings.ts';
import { createStaticRoutes } from './static-files.ts';

const MAX_BODY_BYTES = 64 * 1024;
const API_PATHS = ['/auth/*', '/rest/*', '/realtime/*', '/functions/*'];

const noStore: MiddlewareHandler = async (context, next) => {
  await next();
  context.res.headers.set('cache-control', 'no-store');
};

const limitBody = bodyLimit({
  maxSize: MAX_BODY_BYTES,
  onError: (context) => context.json({ code: 'PT413', message: 'too_large' }, 413, { connection: 'close' }),
});

interface Routes {
  auth: Hono;
  rpc: Hono;
  track: Handler;
  extra?: Hono;
}

export function createApp(settings: Settings, pool: Pool, routes: Routes): Hono {
  const app = new Hono();
  for (const path of [...API_PATHS, '/healthz', '/config.json']) app.use(path, noStore);

  app.get('/healthz', async (context) => {
    await query(pool, 'select');
    return context.text('ok\n');
  });
  app.get('/config.json', (context) =>
    context.json({
      supabaseKey: PUBLIC_KEY,
      tiles: { ...settings.tiles, file: undefined },
      operator: settings.operator ?? null,
      mail: Boolean(settings.smtpUrl),
    }),
  );
  app.use('/auth/v1/*', limitBody).route('/auth/v1', routes.auth);
  app.use('/rest/v1/*', limitBody).route('/rest/v1/rpc', routes.rpc);
  app.all('/functions/v1/track/*', (context) => routes.track(context.req.raw));
  for (const path of API_PATHS) app.all(path, (context) => context.json({ code: 'PT404', message: 'not_found' }, 404));
  if (routes.extra) app.route('/', routes.extra);
  app.route('/', createStaticRoutes(settings));

  return app.onError((error, context) => {
    if (error instanceof HTTPException) return error.getResponse();
    logFailure('A request failed', error);
    return context.json({ code: 'PT503', message: 'unavailable' }, 503);
  });
}
