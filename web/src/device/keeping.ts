// A guest keeps their account by adding an address and a password. What a guest may not do waits for that here.
import * as z from 'zod/mini';
import { ApiError, hasKey, isTemporary } from './api-error.ts';
import type { Auth, Login } from './auth.ts';
import type { CallAs } from './calls.ts';
import type { DeviceStorage } from './ports.ts';
import { readStored } from './stored.ts';

export const KEEPING_KEY = 'samen.keeping';

/** Auth takes the address first and the password after it, so a reload or a lost signal can come in between. */
const unfinished = z.object({ signInId: z.string(), email: z.string(), needsCode: z.boolean() });

export interface KeepingState {
  isOffered: boolean;
  /** Until this is null again, the account may have no password, whether or not it is still a guest. */
  unfinished: { email: string; needsCode: boolean } | null;
}

export const NOT_KEEPING: KeepingState = { isOffered: false, unfinished: null };

export interface KeepingActions {
  offer: () => void;
  /** Whatever waited for the account fails with `called_off`. */
  dismiss: () => void;
  /** Without `code` it has one mailed, where addresses are confirmed. After a failure it can be called again. */
  keep: (login: Login & { code?: string }) => Promise<'kept' | 'code_needed'>;
  askCodeAgain: () => Promise<void>;
  /** Leaves the step that waits for a code. */
  startOver: () => void;
}

/** Runs `action`. If the server says that it needs an account, offers to keep this one and then runs it again. */
export type WithAccount = <Result>(action: () => Promise<Result>) => Promise<Result>;

export interface Keeping {
  actions: KeepingActions;
  state: () => KeepingState;
  withAccount: WithAccount;
  /** Call it after every change: a no calls off what waits. */
  update: () => void;
}

interface Needs {
  signInId: string;
  auth: () => Auth;
  callAs: CallAs;
  countNos: () => number;
  refresh: () => Promise<void>;
  onChange: () => void;
}

interface Waiter {
  nosBefore: number;
  resolve: () => void;
  reject: (error: ApiError) => void;
}

export function createKeeping(storage: DeviceStorage, needs: Needs): Keeping {
  const { signInId, auth, callAs, countNos, refresh, onChange } = needs;
  let state = NOT_KEEPING;
  let waiters: Waiter[] = [];

  function read(): KeepingState['unfinished'] {
    const stored = readStored(storage, KEEPING_KEY, unfinished);
    return stored?.signInId === signInId ? { email: stored.email, needsCode: stored.needsCode } : null;
  }

  function remember(step: KeepingState['unfinished']): void {
    if (step) storage.set(KEEPING_KEY, JSON.stringify({ signInId, ...step }));
    else storage.remove(KEEPING_KEY);
    onChange();
  }

  function setOffered(isOffered: boolean): void {
    if (isOffered === state.isOffered) return;
    state = { ...state, isOffered };
    onChange();
  }

  function close(refusal?: ApiError): void {
    const waited = waiters;
    waiters = [];
    setOffered(false);
    for (const { resolve, reject } of waited) {
      if (refusal) reject(refusal);
      else resolve();
    }
  }

  /** Whether the address is the account's now. If not, a code has been mailed to it. */
  async function addAddress(email: string, hasAnother: boolean): Promise<boolean> {
    if (!hasAnother) remember({ email, needsCode: false });
    try {
      const isAdded = (await auth().setAddress(email)) === email;
      remember({ email, needsCode: !isAdded });
      return isAdded;
    } catch (error) {
      if (!hasAnother && !isTemporary(error)) remember(null);
      throw error;
    }
  }

  /** A code opens a second sign-in. This one, which may be the sender, is the one that must go on. */
  async function confirmAddress(email: string, code: string): Promise<void> {
    const { access_token } = await auth().openWithCode('email_change', email, code);
    // This ends it, and keeps it from looking like somebody else's in the log. Setting the password ends it too.
    await callAs(access_token, 'confirm_sign_in', { sign_in_id: signInId }).catch(() => {});
  }

  async function addPassword(login: Login): Promise<void> {
    try {
      await auth().withToken((token) => auth().setPassword(token, login.password));
    } catch (error) {
      if (hasKey(error, 'same_password')) return;
      if (!hasKey(error, 'current_password_required')) throw error;
      // A try whose reply was lost has saved one. Signing in tells whether it is this one.
      await auth().end((await auth().openWithPassword(login)).access_token);
    }
  }

  const keep: KeepingActions['keep'] = async ({ email, password, code }) => {
    const address = await auth().address();
    if (address !== email) {
      if (code !== undefined) await confirmAddress(email, code);
      else if (!(await addAddress(email, address !== ''))) return 'code_needed';
    }
    remember({ email, needsCode: false });
    await addPassword({ email, password });
    // The stored sign-in learns its address with its next token.
    auth().renew();
    await refresh();
    remember(null);
    close();
    return 'kept';
  };

  return {
    actions: {
      offer: () => setOffered(true),
      dismiss: () => close(new ApiError('called_off', 409)),
      keep,
      async askCodeAgain() {
        const step = read();
        if (step) await auth().setAddress(step.email);
      },
      startOver: () => remember(null),
    },
    state() {
      const step = read();
      if (JSON.stringify(step) !== JSON.stringify(state.unfinished)) state = { ...state, unfinished: step };
      return state;
    },
    async withAccount(action) {
      const nosBefore = countNos();
      const refuseAfterNo = (): void => {
        if (countNos() > nosBefore) throw new ApiError('overtaken', 409);
      };
      try {
        return await action();
      } catch (error) {
        if (!hasKey(error, 'account_required')) throw error;
      }
      refuseAfterNo();
      await new Promise<void>((resolve, reject) => {
        waiters.push({ nosBefore, resolve, reject });
        setOffered(true);
      });
      refuseAfterNo();
      return action();
    },
    update() {
      if (waiters.some(({ nosBefore }) => countNos() > nosBefore)) close(new ApiError('overtaken', 409));
    },
  };
}
