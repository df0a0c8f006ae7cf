import { isStorageUsable } from '../../lib/storage.ts';

export function canPush(): boolean {
  return isStorageUsable && 'serviceWorker' in navigator && 'PushManager' in window && 'Notification' in window;
}

/** All tabs share one subscription, so they change it one after the other. */
export function inTurn<Result>(change: () => Promise<Result>): Promise<Result> {
  return navigator.locks.request('samen.push', change);
}

/** Also takes away the notifications on show, which can hold names. */
export async function dropBrowserSubscription(): Promise<void> {
  const registration = await navigator.serviceWorker.getRegistration();
  if (!registration) return;
  await (await registration.pushManager.getSubscription())?.unsubscribe();
  for (const notification of await registration.getNotifications()) notification.close();
}
