import { build } from 'vite';

/** Bundles one entry into a classic script that shares no chunk with the app, and so needs none to run. */
export async function bundleScript(
  entry: string,
  outDir: string,
  fileName: string,
  constants: Record<string, unknown> = {},
): Promise<void> {
  await build({
    configFile: false,
    logLevel: 'warn',
    publicDir: false,
    define: Object.fromEntries(Object.entries(constants).map(([name, value]) => [name, JSON.stringify(value)])),
    build: { outDir, emptyOutDir: false, lib: { entry, formats: ['iife'], name: 'samen', fileName: () => fileName } },
  });
}
