import '../ui/base.css';
import { createRoot } from 'react-dom/client';
import { connectBackend } from '../api/backend.ts';
import { UnconfirmedStops } from '../features/exposure/unconfirmed-stops.tsx';
import { startLanguage } from '../i18n/language-store.ts';
import { MessagesProvider } from '../i18n/messages-provider.tsx';
import { App } from './app.tsx';
import { ErrorBoundary, Failure } from './failure.tsx';

async function start(): Promise<void> {
  const root = createRoot(document.getElementById('root') ?? document.body);
  const language = startLanguage();
  const screen = await connectBackend().then(
    () => <App />,
    () => (
      <>
        <UnconfirmedStops />
        <Failure reason="startFailed" />
      </>
    ),
  );
  await language;
  root.render(
    <MessagesProvider>
      <ErrorBoundary reason="crashed">{screen}</ErrorBoundary>
    </MessagesProvider>,
  );
}

void start();
