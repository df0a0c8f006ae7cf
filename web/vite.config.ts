import react from '@vitejs/plugin-react';
import { defineConfig } from 'vite';
import { appNotices } from './build/app-notices.ts';
import { finish } from './build/finish.ts';
import { towns } from './build/towns.ts';

export default defineConfig({
  plugins: [react(), towns(), appNotices(), finish()],
  // Inlined assets would need `data:` in the Content-Security-Policy.
  build: { assetsInlineLimit: 0, chunkSizeWarningLimit: 650 },
});
