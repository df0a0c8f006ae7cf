import '../ui/base.css';
import './plain-failure.css';
import { createRoot } from 'react-dom/client';
import { connectBackend } from '../api/backend.ts';
import { keepAppInstalled } from '../features/device/updates.ts';
import { startLanguage } from '../i18n/language-store.ts';
import { MessagesProvider } from '../i18n/messages-provider.tsx';
import { App } from './app.tsx';
import { CrashBoundary } from './failure.tsx';
import { hidePlainFailure, showPlainFailure } from './plain-failure.ts';

function giveUp(error: unknown): void {
  console.error(error);
  showPlainFailure();
}

async function start(): Promise<void> {
  const container = document.getElementById('root');
  if (!container) throw new Error('The page has no #root.');
  const connecting = connectBackend();
  // The app deals with a failure once it has words for it.
  connecting.catch(() => {});
  await startLanguage();
  hidePlainFailure();
  createRoot(container, { onUncaughtError: giveUp }).render(
    <MessagesProvider>
      <CrashBoundary>
        <App connecting={connecting} />
      </CrashBoundary>
    </MessagesProvider>,
  );
}

document.documentElement.dataset.started = '';
void start().catch(giveUp).then(keepAppInstalled);
