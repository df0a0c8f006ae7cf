import { navigate } from 'wouter/use-browser-location';
import type { PageRequest } from '../../lib/worker-requests.ts';

/** Goes to the screen of a notification that was tapped. */
export function followNotificationClicks(): void {
  navigator.serviceWorker.addEventListener('message', ({ data }: MessageEvent<PageRequest | null>) => {
    if (data?.openPath) navigate(data.openPath, { replace: data.openPath === location.pathname });
  });
}
