import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Hono } from 'hono';
import { z } from 'zod';
import { packagePath } from '../local/package-paths.ts';
import { startServer } from '../local/server.ts';
import type { Settings } from '../local/settings.ts';
import { type Partner, startPartner } from './partner.ts';

const PAGE_ADDITIONS = '<link rel="stylesheet" href="/demo/page.css"><script src="/demo/page.js"></script>';

function demoRoutes(webDir: string, partner: () => Promise<Partner>): Hono {
  const file = (name: string): string => readFileSync(packagePath(`supabase/demo/${name}`), 'utf8');
  const page = readFileSync(join(webDir, 'index.html'), 'utf8').replace('</head>', `${PAGE_ADDITIONS}</head>`);
  return new Hono()
    .get('/demo/page.js', (context) => context.body(file('page.js'), 200, { 'content-type': 'text/javascript' }))
    .get('/demo/page.css', (context) => context.body(file('page.css'), 200, { 'content-type': 'text/css' }))
    .get('/demo/invitation', async (context) => context.redirect(`/invite#${await (await partner()).invite()}`))
    .post('/demo/invitation', async (context) => {
      await (await partner()).redeem(z.object({ code: z.string() }).parse(await context.req.json()).code);
      return context.body(null, 204);
    })
    .get('/sw.js', (context) => context.body(file('sw.js'), 200, { 'content-type': 'text/javascript' }))
    .get('*', async (context, next) => (/\.\w+$/.test(context.req.path) ? next() : context.html(page)));
}

/** The real server on a throwaway database, with a simulated partner who uses the real API. */
export async function startDemo(
  settings: Settings,
  report: (progress: string) => void,
): Promise<{ url: string; close(): Promise<void> }> {
  const dataDir = mkdtempSync(join(tmpdir(), 'samen-demo-'));
  const discard = (): void => rmSync(dataDir, { recursive: true, force: true });
  let started: Promise<Partner> | undefined;
  const partner = (): Promise<Partner> => (started ??= startPartner(server.url));
  const server = await startServer(
    { ...settings, dataDir, databaseUrl: undefined, smtpUrl: undefined, operator: 'you, on this computer' },
    { report, notify: false, routes: demoRoutes(settings.webDir, partner) },
  ).catch((error: unknown) => {
    discard();
    throw error;
  });
  await partner();
  return {
    url: server.url,
    async close() {
      (await partner()).stop();
      await server.close();
      discard();
    },
  };
}
