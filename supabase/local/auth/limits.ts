// How often, and in which order, requests may reach Auth. docs/settings.md has the figures.
import type { Context } from 'hono';
import { HTTPException } from 'hono/http-exception';
import { clientAddress } from '../http/client-address.ts';
import { createTurns } from '../http/turns.ts';
import type { Settings } from '../settings.ts';
import { type Attempts, createAttempts } from './attempts.ts';
import { authError } from './auth-error.ts';
import { spellingsOf } from './email-address.ts';
import { createFamiliarAddresses } from './familiar-addresses.ts';

const ATTEMPTS_PER_ACCOUNT = 10;
/** As multiples of `--auth-rate-limit`. Someone who joins with an address signs up once, and then makes three attempts. */
const JOINS_FACTOR = 3;
const SUCCESSES_FACTOR = 10;

export type Work = () => Promise<Response>;

interface Limits {
  /** For requests without a password: they need no limit on tries, but must not flood the database. */
  inTurn<T>(context: Context, work: () => Promise<T>): Promise<T>;
  /** Only wrong guesses count against the account. */
  guess(context: Context, kind: 'password' | 'code', email: string, work: Work): Promise<Response>;
  /** Counted per sign-in. Otherwise an intruder could use up the tries, and block the owner's password change. */
  changePassword(context: Context, signInId: string, work: Work): Promise<Response>;
  /** For a request that may mail a code. `isJoining`: an open invitation stands behind it. */
  mail(context: Context, email: string, isJoining: boolean, work: Work): Promise<Response>;
  /** `work` calls `count` once the guest is admitted. */
  joinAsGuest(context: Context, work: (count: () => void) => Promise<Response>): Promise<Response>;
  /** A guest has one address to add, and maybe to correct. More would be a way to send mail to strangers. */
  countNewAddress(guestId: string): void;
  noteSignIn(context: Context, email: string): void;
}

/** One name for all spellings of an address, so that another spelling gives no further tries. */
function accountOf(email: string): string {
  return spellingsOf(email)?.ascii ?? email;
}

export function createLimits({ authRateLimit, trustProxy }: Settings): Limits {
  const perAddress = createAttempts(authRateLimit);
  // What succeeds is no guess. It has larger counts of its own, so that a crowd behind one address can get in.
  const joins = createAttempts(authRateLimit * JOINS_FACTOR);
  const successes = createAttempts(authRateLimit * SUCCESSES_FACTOR);
  const perAccount = createAttempts(ATTEMPTS_PER_ACCOUNT);
  const familiar = createFamiliarAddresses();
  // 503 and not 429: supabase-js signs a person out when a refresh fails in any other way.
  const bound = { maxWaiting: 256, refusal: (): Error => authError(503, 'request_timeout', 'The server is busy.', 1) };
  const inTurn = createTurns(1, bound);
  const addressOf = (context: Context): string => clientAddress(context, trustProxy);

  /** An address from which the account signed in lately has a count of its own, which strangers cannot use up. */
  function counterFor(context: Context, kind: 'password' | 'code' | 'mail', email: string): string {
    const [account, address] = [accountOf(email), addressOf(context)];
    return `${kind} ${familiar.has(account, address) ? address : 'elsewhere'} ${account}`;
  }

  /**
   * bcrypt holds the main thread, so attempts run one at a time, and addresses take turns.
   * With an `allowance`, one that succeeds counts against that, and not against the address's ordinary count.
   */
  function attempt(context: Context, counter: string, work: Work, allowance?: Attempts): Promise<Response> {
    const address = addressOf(context);
    perAddress.check(address);
    perAccount.spend(counter);
    return inTurn(address, async () => {
      try {
        allowance?.check(address);
        perAddress.spend(address);
      } catch (refusal) {
        perAccount.refund(counter);
        throw refusal;
      }
      const response = await inTurn('everyone', work).catch((error: unknown) => {
        // The server's own failure says nothing about the password, so it is no try.
        if (!(error instanceof HTTPException) || error.status >= 500) {
          perAddress.refund(address);
          perAccount.refund(counter);
        }
        throw error;
      });
      if (response.ok && allowance) {
        perAddress.refund(address);
        allowance.spend(address);
      }
      return response;
    });
  }

  async function guess(context: Context, counter: string, work: Work): Promise<Response> {
    const response = await attempt(context, counter, work, successes);
    if (response.ok) perAccount.refund(counter);
    return response;
  }

  return {
    inTurn: (context, work) => inTurn(`tokens ${addressOf(context)}`, work),
    guess: (context, kind, email, work) => guess(context, counterFor(context, kind, email), work),
    changePassword: (context, signInId, work) => guess(context, `change ${signInId}`, work),
    mail: (context, email, isJoining, work) =>
      attempt(context, counterFor(context, 'mail', email), work, isJoining ? joins : undefined),
    joinAsGuest(context, work) {
      const address = addressOf(context);
      joins.check(address);
      return inTurn(address, () => inTurn('everyone', () => work(() => joins.spend(address))));
    },
    countNewAddress: (guestId) => perAccount.spend(`address ${guestId}`),
    noteSignIn: (context, email) => familiar.add(accountOf(email), addressOf(context)),
  };
}
