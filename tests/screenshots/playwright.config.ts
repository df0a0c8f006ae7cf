import { defineConfig } from '@playwright/test';
import browserTests from '../browser/playwright.config.ts';

export default defineConfig({ ...browserTests, testMatch: '*.shots.ts', timeout: 300_000 });
