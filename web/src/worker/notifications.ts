import type { PageRequest } from '../lib/worker-requests.ts';
import { isScreen } from './app-cache.ts';
import { appPath, readPush } from './push-message.ts';
import { worker } from './scope.ts';

export function showPush(event: PushEvent): void {
  const { title, body, path, tag } = readPush(event.data?.text() ?? '');
  // Without `renotify`, a second sign-in would replace the notification of the first in silence.
  const options = { body, tag, renotify: tag !== '', data: path, icon: '/icons/icon-192.png' };
  event.waitUntil(worker.registration.showNotification(title, options));
}

async function open(path: string): Promise<unknown> {
  const tabs = await worker.clients.matchAll({ type: 'window', includeUncontrolled: true });
  const tab = tabs.find(({ url }) => isScreen(new URL(url).pathname));
  if (!tab) return worker.clients.openWindow(path);
  // The page routes itself: `navigate()` would reload it, and interrupt a share.
  tab.postMessage({ openPath: path } satisfies PageRequest);
  return tab.focus();
}

export function openNotification(event: NotificationEvent): void {
  event.notification.close();
  event.waitUntil(open(appPath(event.notification.data)));
}
