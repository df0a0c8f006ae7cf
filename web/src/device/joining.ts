// Answering an invitation without an account. The yes makes one, gives it a name and redeems; a no can cut in anywhere.
import * as z from 'zod/mini';
import { ApiError, hasKey, unreachable } from './api-error.ts';
import type { Login } from './auth.ts';
import type { Reply } from './calls.ts';
import type { Backend, Connection } from './connection.ts';
import type { Device } from './device.ts';
import type { DeviceStorage } from './ports.ts';
import { type Precision, precision, type Terms } from './schemas.ts';
import { readStored } from './stored.ts';
import type { Length } from './yes-limits.ts';

export const JOINING_KEY = 'samen.joining';
const LONGEST_GUEST_SHARE_S = 24 * 3600;
const SEAT_HELD_MS = 60_000;

/** Only decides which fields to show first. The database has the last word. */
export function needsAccount({ duration_s, lasting }: Terms): boolean {
  return lasting === true || duration_s > LONGEST_GUEST_SHARE_S;
}

const draft = z.object({
  code: z.string(),
  precision: z.nullable(precision),
  name: z.optional(z.string()),
  /** The address that a code was mailed to. */
  mailedTo: z.optional(z.string()),
});

/** What was chosen for an invitation, so that it outlasts a reload or a sign-in. It is no yes, and holds no password. */
export type Draft = z.infer<typeof draft>;

export interface Answer {
  code: string;
  name: string;
  precision: Precision | null;
  /** As the question showed them. */
  terms: Length;
  language?: string;
  /** Without it, the account is a guest. */
  login?: Login & { mailedCode?: string };
}

type Outcome = { pairId: string } | 'code_needed' | 'called_off';

export interface JoiningActions {
  /** Needs no sign-in, and changes nothing. */
  peek: (code: string) => Promise<Reply<'peek_invitation'>>;
  draft: (code: string) => Draft | null;
  remember: (draft: Draft | null) => void;
  /** A second call joins the one under way. After a failure, the next goes on with the same account. */
  sayYes: (answer: Answer) => Promise<Outcome>;
  /** Whether a yes may have reached the server. */
  hasSentYes: () => boolean;
  /** Gives `hasSentYes`. A guest that was made for nothing is deleted again. */
  sayNo: (code: string) => boolean;
  /** The question has left the screen. */
  leave: () => void;
}

export interface Joining {
  actions: JoiningActions;
  /** From a yes until `leave`: the sign-in that the yes makes does not end the question. */
  isAnswering: () => boolean;
}

interface Needs {
  connection: Connection;
  device: () => Device;
  onChange: () => void;
}

export function createJoining(storage: DeviceStorage, { connection, device, onChange }: Needs): Joining {
  let isAnswering = false;
  let seatHeldUntilMs = 0;
  let underWay: { outcome: Promise<Outcome>; calling: AbortController } | undefined;
  let made: { signInId: string; isGuest: boolean; hasRedeemed: boolean } | undefined;

  function backend(): Backend {
    const connected = connection.backend();
    if (!connected) throw unreachable();
    return connected;
  }

  const ownAccount = (): typeof made => (made?.signInId === device().snapshot().signIn?.signInId ? made : undefined);

  const hasSentYes = (): boolean => ownAccount()?.hasRedeemed ?? false;

  function remember(next: Draft | null): void {
    if (next) storage.set(JOINING_KEY, JSON.stringify(next));
    else storage.remove(JOINING_KEY);
  }

  /** False while a mailed code has yet to be typed. */
  async function makeAccount({ code, name, language, login }: Answer): Promise<boolean> {
    const { auth, config } = backend();
    const { account } = device();
    // Another tab has signed in, and this yes was not given in that account's name.
    const refuseIfSignedIn = (): void => {
      if (!auth.current()) return;
      leave();
      throw new ApiError('called_off', 409);
    };
    refuseIfSignedIn();
    if (!login) {
      const session = await auth.openAsGuest({ invitation: code, locale: language }).catch((error: unknown) => {
        // A guest whose reply was lost holds a seat on the local server for a minute.
        const isOwnSeat = hasKey(error, 'invitation_required') && device().nowMs() < seatHeldUntilMs;
        if (hasKey(error, 'unreachable')) seatHeldUntilMs = device().nowMs() + SEAT_HELD_MS;
        throw isOwnSeat ? new ApiError('seat_held', 409) : error;
      });
      refuseIfSignedIn();
      auth.adopt(session);
    } else if (login.mailedCode === undefined) {
      const invitation = config.signups === 'invited' ? code : undefined;
      if ((await account.signUp({ ...login, name, language, invitation })) === 'code_needed') return false;
    } else await account.confirmAddress({ ...login, code: login.mailedCode, name });
    made = { signInId: auth.current()?.signInId ?? '', isGuest: !login, hasRedeemed: false };
    return true;
  }

  async function join(answer: Answer, signal: AbortSignal): Promise<Outcome> {
    const { code, name, precision: chosen, login } = answer;
    remember({ code, name, precision: chosen, mailedTo: login?.mailedCode && login.email });
    const hasAccount = ownAccount() !== undefined || (await makeAccount(answer));
    signal.throwIfAborted();
    remember({ code, name, precision: chosen, mailedTo: hasAccount ? undefined : login?.email });
    if (!hasAccount) return 'code_needed';
    await device().change('set_profile', { display_name: name, locale: answer.language });
    signal.throwIfAborted();
    const account = ownAccount();
    // The overview brings the server's time, without which a late yes could pass the no that followed it.
    if (!account || !device().snapshot().overview) throw unreachable();
    account.hasRedeemed = true;
    const pairId = await device().acceptInvitation(code, answer.terms, chosen);
    signal.throwIfAborted();
    remember(null);
    return { pairId };
  }

  /** Never fails: upkeep deletes a guest that is left. */
  async function dropUnusedGuest(): Promise<void> {
    const account = ownAccount();
    if (!account?.isGuest || account.hasRedeemed) return;
    await device()
      .account.deleteAccount()
      .catch(() => {});
  }

  function leave(): void {
    isAnswering = false;
    onChange();
  }

  async function answerYes(answer: Answer, signal: AbortSignal): Promise<Outcome> {
    isAnswering = true;
    onChange();
    try {
      return await join(answer, signal);
    } catch (error) {
      if (!signal.aborted) throw error;
      await dropUnusedGuest();
      return 'called_off';
    } finally {
      underWay = undefined;
    }
  }

  return {
    isAnswering: () => isAnswering,
    actions: {
      peek: async (code) => connection.callAs(backend().config.supabaseKey, 'peek_invitation', { code }),
      draft(code) {
        const stored = readStored(storage, JOINING_KEY, draft);
        return stored?.code === code ? stored : null;
      },
      remember,
      sayYes(answer) {
        const calling = new AbortController();
        underWay ??= { outcome: answerYes(answer, calling.signal), calling };
        return underWay.outcome;
      },
      hasSentYes,
      sayNo(code) {
        remember(null);
        const hasRedeemed = hasSentYes();
        if (hasRedeemed) device().declineInvitation(code);
        if (underWay) underWay.calling.abort();
        else void dropUnusedGuest();
        return hasRedeemed;
      },
      leave,
    },
  };
}
