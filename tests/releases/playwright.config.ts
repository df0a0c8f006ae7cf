import { defineConfig } from '@playwright/test';
import browserTests from '../browser/playwright.config.ts';

export default defineConfig(browserTests, { globalSetup: './build-release.ts', fullyParallel: true });
