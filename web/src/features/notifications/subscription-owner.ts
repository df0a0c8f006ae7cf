import type { Device } from '../../device/device.ts';
import { canPush, dropBrowserSubscription, inTurn } from './browser-subscription.ts';
import { choiceOf } from './choice.ts';

/** Lets this browser hold a subscription only while someone who asked for one is signed in. */
export function followSubscriptionOwner(device: Device): void {
  if (!canPush()) return;
  let ownerId: string | undefined;

  function follow(): void {
    const personId = device.snapshot().signIn?.personId;
    if (personId === ownerId) return;
    const hasLeft = ownerId !== undefined;
    ownerId = personId;
    // Whatever a failure leaves here gets no pushes: the server's half ends with the sign-in.
    inTurn(async () => {
      if (hasLeft || (personId && choiceOf(personId) !== 'on')) await dropBrowserSubscription();
    }).catch(() => {});
  }

  device.subscribe(follow);
  follow();
}
