import react from '@vitejs/plugin-react';
import { defineConfig } from 'vite';
import { towns } from './build/towns.ts';

export default defineConfig({
  plugins: [react(), towns()],
  resolve: { alias: { '@supabase/storage-js': '/src/api/no-file-storage.ts' } },
  // Inlined assets would need `data:` in the Content-Security-Policy.
  build: { assetsInlineLimit: 0, chunkSizeWarningLimit: 650 },
});
