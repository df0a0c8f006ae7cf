import { ApiError } from '../../device/api-error.ts';
import type { Device } from '../../device/device.ts';
import { canPush, dropBrowserSubscription, inTurn } from './browser-subscription.ts';
import { choiceOf, choose } from './choice.ts';

/** Whose subscription it is, and on which device. */
export interface Owner {
  device: Device;
  personId: string;
}

export type PushState = 'on' | 'off' | 'noPushOnServer' | 'needsHomeScreen' | 'unsupported' | 'denied';

/** On a first visit the worker is registered after a delay, and then has the whole app to fetch. */
const WORKER_WAIT_MS = 60_000;

function toBytes(base64url: string): Uint8Array<ArrayBuffer> {
  return Uint8Array.from(atob(base64url.replaceAll('-', '+').replaceAll('_', '/')), (char) => char.charCodeAt(0));
}

function activeWorker(): Promise<ServiceWorkerRegistration> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(new Error('The service worker did not install.')), WORKER_WAIT_MS);
    void navigator.serviceWorker.ready.then(resolve).finally(() => clearTimeout(timer));
  });
}

export function isUnknownPushService(error: unknown): boolean {
  return error instanceof ApiError && error.hint === 'endpoint';
}

/** One that the server does not know for this sign-in may be dead, or someone else's, so it is never reused. */
async function subscribe({ device, personId }: Owner, publicKey: string, knownEndpoint: string | null): Promise<void> {
  const { pushManager } = await activeWorker();
  const applicationServerKey = toBytes(publicKey);
  const held = await pushManager.getSubscription();
  const heldKey = new Uint8Array(held?.options.applicationServerKey ?? new ArrayBuffer(0));
  if (held?.endpoint === knownEndpoint && heldKey.join() === applicationServerKey.join()) return;

  await held?.unsubscribe();
  const fresh = await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey });
  try {
    if (device.snapshot().signIn?.personId !== personId) throw new ApiError('signed_out', 401);
    const { p256dh = '', auth = '' } = fresh.toJSON().keys ?? {};
    await device.call('subscribe_push', { endpoint: fresh.endpoint, p256dh, auth });
  } catch (error) {
    await fresh.unsubscribe();
    if (isUnknownPushService(error)) choose(personId, 'off');
    throw error;
  }
}

async function settle(owner: Owner, isWanted: boolean): Promise<PushState> {
  const { device, personId } = owner;
  const { public_key, endpoint } = await device.call('get_push_settings', {});
  if (public_key === null) return 'noPushOnServer';
  // Only iOS and iPadOS have `standalone` together with a touch screen.
  const isAppleTab = Reflect.get(navigator, 'standalone') === false && navigator.maxTouchPoints > 0;
  if (!canPush()) return isAppleTab ? 'needsHomeScreen' : 'unsupported';
  // Without the permission, subscribing would ask for it, and only a tap may.
  if (isWanted && Notification.permission === 'granted') {
    await subscribe(owner, public_key, endpoint);
    choose(personId, 'on');
    return 'on';
  }
  if (endpoint !== null) await device.call('unsubscribe_push', {});
  return Notification.permission === 'denied' ? 'denied' : 'off';
}

/** Brings the browser and the server in line with the person's choice, and says where that leaves things. */
export function syncPush(owner: Owner): Promise<PushState> {
  return canPush() ? inTurn(() => settle(owner, choiceOf(owner.personId) === 'on')) : settle(owner, false);
}

export async function turnOn(owner: Owner, asked: Promise<NotificationPermission>): Promise<PushState> {
  await asked;
  return inTurn(() => settle(owner, true));
}

/** Either half ends the pushes, so it also works offline. */
export function turnOff({ device, personId }: Owner): Promise<PushState> {
  return inTurn<PushState>(async () => {
    choose(personId, 'off');
    const [here, there] = await Promise.allSettled([dropBrowserSubscription(), device.call('unsubscribe_push', {})]);
    if (here.status === 'rejected' && there.status === 'rejected') throw there.reason;
    return 'off';
  });
}
