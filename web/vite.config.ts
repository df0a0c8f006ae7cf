import react from '@vitejs/plugin-react';
import { defineConfig } from 'vite';

export default defineConfig({
  plugins: [react()],
  resolve: { alias: { '@supabase/storage-js': '/src/api/no-file-storage.ts' } },
  // Inlined assets would need `data:` in the Content-Security-Policy.
  build: { assetsInlineLimit: 0, chunkSizeWarningLimit: 650 },
});
