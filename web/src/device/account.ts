import { decodeJwt } from 'jose/jwt/decode';
import { ApiError, hasKey, isTemporary } from './api-error.ts';
import type { Auth, CodeKind, Login, Session } from './auth.ts';
import type { Call, CallAs } from './calls.ts';
import type { DeviceStorage } from './ports.ts';
import { readNos } from './stored-nos.ts';

interface NewAccount extends Login {
  name: string;
  /** The language of the mail with the code. */
  language?: string;
  /** Only for a server that asks for it: hosted Supabase would store it with the account. */
  invitation?: string;
}

type CodeLogin = Login & { code: string };

/** `name_needed`: signed in, but the name was not saved. */
type Entry = 'signed_in' | 'name_needed';

export interface Account {
  /** `code_needed` also for an address in use, which gets no mail: a server that mails does not tell them apart. */
  signUp: (account: NewAccount) => Promise<Entry | 'code_needed'>;
  /** Fails with `email_not_confirmed` while a mailed code has yet to be typed. */
  signIn: (login: Login) => Promise<void>;
  /** Makes `password` the account's, whoever else signed up with this address meanwhile, and signs in. */
  confirmAddress: (login: CodeLogin & { name?: string }) => Promise<Entry>;
  resendConfirmation: (email: string) => Promise<void>;
  askRecoveryCode: (email: string) => Promise<void>;
  /** Saves a new password and signs in. After a refused password, the same code can be given again. */
  recover: (login: CodeLogin) => Promise<void>;
  /** Ends what a code has opened, when the person leaves without finishing. */
  dropCode: () => Promise<void>;
  changePassword: (passwords: { current: string; password: string }) => Promise<void>;
  /** Lets this sign-in do, for a while, what answers `recent_sign_in_required`. */
  checkPassword: (password: string) => Promise<void>;
  /** Without a password it fails with `recent_sign_in_required`, unless one was typed here lately. */
  deleteAccount: (password?: string | null) => Promise<void>;
}

interface Parts {
  auth: Auth;
  call: Call;
  callAs: CallAs;
  storage: DeviceStorage;
}

/** A code works once, so the session that it opened is held until a password has been saved with it. */
interface UsedCode {
  id: string;
  token: string;
  /** The latest password that was saved, or may have been. */
  sent?: string;
}

/** Whether the server may have done it all the same. */
function isInDoubt(error: unknown): boolean {
  return error instanceof ApiError && isTemporary(error) && error.status !== 429;
}

export function createAccount({ auth, call, callAs, storage }: Parts): Account {
  let usedCode: UsedCode | undefined;
  /** An address that an unfinished try may have signed up or confirmed. */
  let addressInDoubt: string | undefined;
  /** A new password whose change got no reply. */
  let passwordInDoubt: string | undefined;

  /** Never fails: nobody keeps the token, and the Safety check can end a sign-in that is left. */
  async function discard(token: string): Promise<void> {
    await auth.end(token).catch(() => {});
  }

  /** The account exists by now, so a name that is not saved is no failure. The app asks for it again. */
  async function enter(session: Session, name = ''): Promise<Entry> {
    const [saving] = await Promise.allSettled([
      name && callAs(session.access_token, 'set_profile', { display_name: name }),
    ]);
    auth.adopt(session);
    return name && saving.status === 'fulfilled' ? 'signed_in' : 'name_needed';
  }

  async function signUp({ name, email, password, language, invitation }: NewAccount): Promise<Entry | 'code_needed'> {
    const session = await auth.signUp({ email, password }, { locale: language, invitation }).catch((error: unknown) => {
      if (isInDoubt(error)) addressInDoubt = email;
      if (addressInDoubt !== email) throw error;
      // Signing in tells whether a try whose reply was lost has made the account.
      return auth.openWithPassword({ email, password }).catch((reason: unknown) => {
        if (!hasKey(reason, 'email_not_confirmed')) throw error;
        return null;
      });
    });
    addressInDoubt = undefined;
    return session ? enter(session, name) : 'code_needed';
  }

  async function dropCode(): Promise<void> {
    const dropped = usedCode;
    usedCode = undefined;
    if (dropped) await discard(dropped.token);
  }

  async function spendCode(kind: CodeKind, { email, code }: CodeLogin): Promise<UsedCode> {
    const id = `${kind} ${email} ${code}`;
    if (usedCode?.id === id) return usedCode;
    const session = await auth.openWithCode(kind, email, code);
    await dropCode();
    usedCode = { id, token: session.access_token };
    return usedCode;
  }

  async function savePassword(used: UsedCode, password: string): Promise<void> {
    try {
      await auth.setPassword(used.token, password).catch((error: unknown) => {
        // A code saves only one password without the one before it.
        if (!hasKey(error, 'current_password_required') || used.sent === undefined) throw error;
        return auth.setPassword(used.token, password, used.sent);
      });
    } catch (error) {
      const spent = ['current_password_required', 'current_password_invalid', 'bad_jwt', 'signed_out'];
      throw spent.some((key) => hasKey(error, key)) ? new ApiError('otp_expired', 403) : error;
    }
  }

  /** A code's session may change the password without the old one, so the device gets an ordinary sign-in instead. */
  async function openAfterCode(kind: CodeKind, { email, password, code }: CodeLogin): Promise<Session> {
    const used = await spendCode(kind, { email, password, code });
    let failure: unknown;
    try {
      await savePassword(used, password);
    } catch (error) {
      const isAlreadySaved = hasKey(error, 'same_password') && (kind === 'signup' || used.sent === password);
      if (!isAlreadySaved && !isInDoubt(error) && used.sent !== password) throw error;
      if (!isAlreadySaved) failure = error;
    }
    const before = used.sent;
    used.sent = password;
    // Signing in also tells whether a password whose reply was lost has been saved.
    const session = await auth.openWithPassword({ email, password }).catch((error: unknown) => {
      if (!failure) throw new ApiError('password_saved', 409);
      if (!hasKey(error, 'invalid_credentials')) throw new ApiError('password_in_doubt', 409);
      used.sent = before;
      throw failure;
    });
    return session;
  }

  /** Ends the code's sign-in, and any whose reply was lost on the way here. */
  async function keepOnly(session: Session): Promise<Session> {
    const used = usedCode;
    usedCode = undefined;
    // Otherwise the account log would show two sign-ins, and the code's would look like somebody else's.
    const sign_in_id = String(decodeJwt(session.access_token).session_id);
    if (used) await callAs(used.token, 'confirm_sign_in', { sign_in_id }).catch(() => {});
    await auth.end(session.access_token, 'others').catch(() => {});
    return session;
  }

  async function confirmAddress({ name, ...login }: CodeLogin & { name?: string }): Promise<Entry> {
    const { email, password } = login;
    const session = await openAfterCode('signup', login).catch((error: unknown) => {
      if (isInDoubt(error) || usedCode) addressInDoubt = email;
      if (!hasKey(error, 'otp_expired') || addressInDoubt !== email) throw error;
      // The earlier try may have used up the code, and confirmed the address.
      return auth.openWithPassword({ email, password }).catch(() => Promise.reject(error));
    });
    addressInDoubt = undefined;
    return enter(await keepOnly(session), name);
  }

  /** Signs in beside this device's own sign-in, which may be the sender and must go on. */
  async function checkPassword(password: string): Promise<void> {
    const signIn = auth.current();
    if (!signIn) throw new ApiError('signed_out', 401);
    const side = await auth.openWithPassword({ email: signIn.email, password }).catch((error: unknown) => {
      throw hasKey(error, 'invalid_credentials') ? new ApiError('current_password_invalid', 400) : error;
    });
    try {
      await callAs(side.access_token, 'confirm_sign_in', { sign_in_id: signIn.signInId });
    } finally {
      await discard(side.access_token);
    }
  }

  async function changePassword({ current, password }: { current: string; password: string }): Promise<void> {
    if (password === current) throw new ApiError('same_password', 422);
    try {
      await auth.withToken((token) => auth.setPassword(token, password, current));
    } catch (error) {
      const isRepeat = password === passwordInDoubt && hasKey(error, 'current_password_invalid');
      if (!isInDoubt(error) && !isRepeat) throw error;
      passwordInDoubt = password;
      // If the new password signs in, the change was made.
      await checkPassword(password).catch((reason: unknown) => {
        throw hasKey(reason, 'current_password_invalid') ? error : new ApiError('password_in_doubt', 409);
      });
    }
    passwordInDoubt = undefined;
  }

  async function deleteAccount(password?: string | null): Promise<void> {
    const signIn = auth.current();
    if (!signIn) throw new ApiError('signed_out', 401);
    if (typeof password === 'string') await checkPassword(password);
    try {
      await call('delete_account', {});
    } catch (error) {
      if (!isInDoubt(error)) throw error;
      // The sign-in ends with the account, so it tells whether only the reply was lost.
      const isGone = await call('list_sign_ins', {}).then(
        () => false,
        (reason: unknown) => hasKey(reason, 'signed_out'),
      );
      if (!isGone) throw error;
    }
    // Nothing is left to stop, and no sign-in could ever deliver these.
    for (const { key, personId } of readNos(storage)) if (personId === signIn.personId) storage.remove(key);
    auth.forget(signIn.signInId);
  }

  return {
    signUp,
    signIn: async ({ email, password }) => auth.adopt(await auth.openWithPassword({ email, password })),
    confirmAddress,
    resendConfirmation: (email) => auth.askCode('signup', email),
    askRecoveryCode: (email) => auth.askCode('recovery', email),
    recover: async (login) => auth.adopt(await keepOnly(await openAfterCode('recovery', login))),
    dropCode,
    changePassword,
    checkPassword,
    deleteAccount,
  };
}
