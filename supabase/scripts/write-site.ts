// Writes the built app as a folder for a static host, set up for one Supabase project. See docs/supabase.md.
import { copyFileSync, cpSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { decodeJwt } from 'jose';
import { exitWith, StartupError } from '../local/errors.ts';
import { securityHeaders } from '../local/http/security-headers.ts';
import { packagePath } from '../local/package-paths.ts';
import { parseTiles } from '../local/tiles.ts';

const USAGE = 'Usage: npm run site -- FOLDER --supabase-url URL --supabase-key KEY [--operator NAME] [--tiles SOURCE]';
const text = { type: 'string' } as const;
const options = { 'supabase-url': text, 'supabase-key': text, operator: text, tiles: text, 'tiles-credit': text };

function isPublishable(key: string): boolean {
  return key.startsWith('sb_publishable_') || (key.startsWith('eyJ') && decodeJwt(key).role === 'anon');
}

function headersFile(rules: Record<string, Record<string, string>>): string {
  return Object.entries(rules)
    .flatMap(([path, headers]) => [
      `${path}\n`,
      ...Object.entries(headers).map(([name, value]) => `  ${name}: ${value}\n`),
    ])
    .join('');
}

try {
  const { values, positionals } = parseArgs({ options, allowPositionals: true });
  const [folder] = positionals;
  const { 'supabase-url': supabaseUrl = '', 'supabase-key': supabaseKey, operator = null } = values;
  if (!folder || !URL.canParse(supabaseUrl) || !supabaseKey) throw new StartupError(USAGE);
  if (!isPublishable(supabaseKey))
    throw new StartupError('Everyone can read this key. Give the publishable or anon one.');
  const tiles = parseTiles(values.tiles, values['tiles-credit']);

  // Over an earlier version, whose files stay for the pages that are still open.
  cpSync(process.env.SAMEN_WEB_DIR ?? packagePath('web/dist'), folder, {
    recursive: true,
    filter: (path) => !/\.(gz|br)$/.test(path),
  });
  if (tiles.kind === 'pmtiles') copyFileSync(tiles.file, join(folder, tiles.url));
  const config = { supabaseUrl, supabaseKey, tiles: { ...tiles, file: undefined }, operator, mail: true };
  writeFileSync(join(folder, 'config.json'), JSON.stringify(config));
  writeFileSync(join(folder, '_redirects'), '/* /index.html 200\n');
  writeFileSync(
    join(folder, '_headers'),
    headersFile({
      '/*': securityHeaders({ tiles, supabaseUrl }),
      '/assets/*': { 'Cache-Control': 'public, max-age=31536000, immutable' },
      '/config.json': { 'Cache-Control': 'no-store' },
      '/sw.js': { 'Cache-Control': 'no-cache' },
    }),
  );
  console.log(`Wrote ${folder}. Put it on a static host with HTTPS.`);
} catch (error) {
  exitWith(error instanceof TypeError ? new StartupError(USAGE) : error);
}
