import { setTimeout as sleep } from 'node:timers/promises';
import { type Context, Hono } from 'hono';
import type { Pool } from 'pg';
import { z } from 'zod';
import { query } from '../database/database.ts';
import { clientAddress } from '../http/client-address.ts';
import { createTurns } from '../http/turns.ts';
import type { Settings } from '../settings.ts';
import { createAttempts } from './attempts.ts';
import { authError } from './auth-error.ts';
import { bodies, readBody } from './bodies.ts';
import { invalidAddress, needsInternationalMail, spellingsOf, storedSpelling } from './email-address.ts';
import { createFamiliarAddresses } from './familiar-addresses.ts';
import { createLite, type IssuedCode } from './lite.ts';
import type { Mailer } from './mailer.ts';
import { type CodeTag, endOtherSignIns, requireCurrentPassword } from './password-change.ts';
import { admit } from './signups.ts';
import { bearerToken, type VerifyToken } from './tokens.ts';

const ATTEMPTS_PER_ACCOUNT = 10;
const MAIL_SERVER_PATIENCE_MS = 5000;

type Work = () => Promise<Response>;

interface Dependencies {
  settings: Settings;
  pool: Pool;
  urgentPool: Pool;
  jwtSecret: string;
  verifyToken: VerifyToken;
  mailer: Mailer;
}

/** One name for all spellings of an address, so that another spelling gives no further tries. */
function accountOf(email: string): string {
  return spellingsOf(email)?.ascii ?? email;
}

/** The only routes of Lite that can be reached. Its others show passwords or create accounts unasked. */
export function createAuthRoutes({ settings, pool, urgentPool, jwtSecret, verifyToken, mailer }: Dependencies): Hono {
  // Lite issues a code inside a transaction, which holds the embedded database. It is mailed once Lite has answered.
  const issuedCodes: IssuedCode[] = [];
  const lite = createLite(pool, {
    jwtSecret,
    tokenLifetimeS: settings.tokenLifetimeS,
    confirmAddresses: Boolean(settings.smtpUrl),
    onCode: (issued) => issuedCodes.push(issued),
  });
  const urgentLite = createLite(urgentPool, { jwtSecret });
  const perAddress = createAttempts(settings.authRateLimit);
  const perAccount = createAttempts(ATTEMPTS_PER_ACCOUNT);
  const familiar = createFamiliarAddresses();
  // 503 and not 429: supabase-js signs a person out when a refresh fails in any other way.
  const bound = { maxWaiting: 256, refusal: (): Error => authError(503, 'request_timeout', 'The server is busy.') };
  const inTurn = createTurns(1, bound);
  const signOutTurns = createTurns(1, 'urgent');
  const addressOf = (context: Context): string => clientAddress(context, settings.trustProxy);

  async function forward(context: Context, body?: object, to = lite): Promise<Response> {
    const headers = { 'content-type': 'application/json', authorization: context.req.header('authorization') ?? '' };
    return to.fetch(
      new Request(context.req.url, { method: context.req.method, headers, body: body && JSON.stringify(body) }),
    );
  }

  /** For requests without a password: they need no limit on tries, but must not flood the database. */
  function forwardInTurn(context: Context, body?: object): Promise<Response> {
    return inTurn(`tokens ${addressOf(context)}`, () => forward(context, body));
  }

  /** An address from which the account signed in lately has a count of its own, which strangers cannot use up. */
  function counterFor(context: Context, kind: 'password' | 'code' | 'mail', email: string): string {
    const [account, address] = [accountOf(email), addressOf(context)];
    return `${kind} ${familiar.has(account, address) ? address : 'elsewhere'} ${account}`;
  }

  /** bcrypt holds the main thread, so attempts run one at a time, and addresses take turns. */
  function attempt<T>(context: Context, counter: string, work: () => Promise<T>): Promise<T> {
    const address = addressOf(context);
    perAddress.spend(address);
    perAccount.spend(counter);
    return inTurn(address, () => inTurn('everyone', work));
  }

  /** For a password or a code. Only wrong guesses count against the account. */
  async function guess(context: Context, counter: string, work: Work): Promise<Response> {
    const response = await attempt(context, counter, work);
    if (response.ok) perAccount.refund(counter);
    return response;
  }

  /** For a request that may mail a code. `work` gets the address as the account spells it. */
  async function mailing(
    context: Context,
    typed: string,
    work: (email: string) => Promise<Response>,
  ): Promise<Response> {
    const { response, codes } = await attempt(context, counterFor(context, 'mail', typed), async () => {
      const email = await storedSpelling(pool, typed);
      if (!email) throw invalidAddress();
      issuedCodes.length = 0;
      return { response: await work(email), codes: issuedCodes.splice(0) };
    });
    for (const issued of codes) {
      const firstTry = mailer.send(issued);
      // Only the mail server knows whether it takes an address such as jörg@example.org.
      if (issued.kind !== 'confirm' || !needsInternationalMail(issued.email)) continue;
      const outcome = await Promise.race([firstTry, sleep(MAIL_SERVER_PATIENCE_MS, undefined, { ref: false })]);
      if (!outcome?.isAddressRefused) continue;
      await removeUnconfirmed(issued.email);
      throw invalidAddress();
    }
    return response;
  }

  async function removeUnconfirmed(email: string): Promise<void> {
    await query(pool, 'delete from auth.users where email = $1 and email_confirmed_at is null', [email]);
  }

  /** Also stores the user agent, which Lite does not: the Safety check names devices by it. */
  async function signIn<Body extends { email: string }>(
    context: Context,
    body: Body,
    tag?: CodeTag,
  ): Promise<Response> {
    const response = await forward(context, { ...body, email: (await storedSpelling(pool, body.email)) ?? body.email });
    if (!response.ok) return response;
    const session = z.object({ access_token: z.string().optional() }).parse(await response.clone().json());
    const claims = await verifyToken(session.access_token);
    if (typeof claims === 'object') {
      familiar.add(accountOf(body.email), addressOf(context));
      const userAgent = context.req.header('user-agent')?.slice(0, 300);
      await query(pool, 'update auth.sessions set user_agent = $2, tag = $3 where id = $1', [
        claims.session_id,
        userAgent,
        tag,
      ]);
    }
    return response;
  }

  return new Hono()
    .post('/signup', async (context) => {
      const { email: typed, password, data } = await readBody(context, bodies.signUp);
      return mailing(context, typed, (email) =>
        admit(settings, pool, data?.invitation, async (admission) => {
          // Lite would keep the password of whoever first typed this address, or sign in without one.
          await removeUnconfirmed(email);
          return signIn(context, { email, password, data: { locale: data?.locale, ...admission } });
        }),
      );
    })
    .post('/token', async (context) => {
      const grant = context.req.query('grant_type');
      if (grant === 'refresh_token') return forwardInTurn(context, await readBody(context, bodies.refresh));
      if (grant !== 'password') throw authError(400, 'validation_failed', 'Unsupported grant_type');
      const body = await readBody(context, bodies.signIn);
      return guess(context, counterFor(context, 'password', body.email), () => signIn(context, body));
    })
    .post('/verify', async (context) => {
      const body = await readBody(context, bodies.verify);
      const tag = body.type === 'recovery' ? 'recovery' : 'confirmation';
      return guess(context, counterFor(context, 'code', body.email), () => signIn(context, body, tag));
    })
    .post('/recover', async (context) => {
      const body = await readBody(context, bodies.recover);
      return mailing(context, body.email, (email) => forward(context, { email }));
    })
    .post('/resend', async (context) => {
      const body = await readBody(context, bodies.resend);
      return mailing(context, body.email, (email) => forward(context, { ...body, email }));
    })
    .post('/logout', async (context) => {
      const claims = await verifyToken(bearerToken(context.req.header('authorization')));
      if (typeof claims === 'string') return forwardInTurn(context);
      // Signing out pauses sharing, so it goes ahead like a Stop.
      return signOutTurns(claims.sub, () => forward(context, undefined, urgentLite));
    })
    .get('/user', (context) => forwardInTurn(context))
    .put('/user', async (context) => {
      const claims = await verifyToken(bearerToken(context.req.header('authorization')));
      if (typeof claims === 'string') throw authError(401, 'bad_jwt', 'Sign in first.');
      const { password, current_password } = await readBody(context, bodies.changePassword);
      // Count tries per sign-in. Otherwise an intruder could use them up and block the owner's password change.
      return guess(context, `change ${claims.session_id}`, async () => {
        await requireCurrentPassword(pool, claims, current_password);
        const response = await forward(context, { password });
        if (response.ok) await endOtherSignIns(pool, claims);
        return response;
      });
    });
}
