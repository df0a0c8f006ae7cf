// Bundles the server, so that an installed Samen needs one package instead of hundreds.
import { defineConfig } from 'rolldown';
import { packagePath } from '../local/package-paths.ts';
import { notices } from './notices.ts';

const PREFACE = `Samen's server holds code from the packages below, each under its own licence.
The source of each is at the address given, and on the npm registry under that name and version.
That includes web-push, which is used unchanged under the Mozilla Public License 2.0 (https://mozilla.org/MPL/2.0/).
PGlite is installed beside Samen, with its own licence.`;

export default defineConfig({
  input: packagePath('supabase/local/cli.ts'),
  platform: 'node',
  external: [
    // It finds its WebAssembly and data files beside its own code.
    /^@electric-sql\/pglite/,
    // Optional native speed-ups of pg and ws.
    'pg-native',
    'bufferutil',
    'utf-8-validate',
  ],
  plugins: [notices(PREFACE)],
  // packagePath finds the package two folders up, so the bundle must lie as deep as supabase/local.
  output: { dir: packagePath('supabase/dist'), cleanDir: true, chunkFileNames: '[name]-[hash].js' },
});
