import { useEffect, useState } from 'react';

const LOCK_NAME = 'samen.sending';

type SendingTab = 'this' | 'other' | null;

/** Which tab sends, among those that want to. The next in line takes over when that one hides or closes. */
export function useSendingTab(wantsToSend: boolean): SendingTab {
  const [tab, setTab] = useState<SendingTab>(null);

  useEffect(() => {
    if (!wantsToSend) return undefined;
    const ended = new AbortController();
    const { signal } = ended;
    const released = new Promise((resolve) => signal.addEventListener('abort', resolve));
    const report = (sending: SendingTab): void => {
      if (!signal.aborted) setTab(sending);
    };
    const hold = (): Promise<unknown> => {
      report('this');
      return released;
    };

    async function takeTurn(): Promise<void> {
      await navigator.locks.request(LOCK_NAME, { ifAvailable: true }, (lock) => (lock ? hold() : report('other')));
      await navigator.locks.request(LOCK_NAME, { signal }, hold);
    }

    // Plain HTTP and blocked storage have no locks. Two tabs sending is better than none.
    takeTurn().catch(() => report('this'));
    return () => {
      ended.abort();
      setTab(null);
    };
  }, [wantsToSend]);

  return wantsToSend ? tab : null;
}
