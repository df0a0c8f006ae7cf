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
import { createLite } from './lite.ts';
import type { Mailer } from './mailer.ts';
import { endOtherSignIns, CODE_TAG, requireCurrentPassword } from './password-change.ts';
import { admit } from './signups.ts';
import { bearerToken, type VerifyToken } from './tokens.ts';

const ATTEMPTS_PER_ACCOUNT = 10;

interface Dependencies {
  settings: Settings;
  pool: Pool;
  jwtSecret: string;
  verifyToken: VerifyToken;
  mailer: Mailer;
}

/** The only routes of Lite that can be reached. Others show passwords or create accounts unasked. */
export function createAuthRoutes({ settings, pool, jwtSecret, verifyToken, mailer }: Dependencies): Hono {
  const lite = createLite(pool, {
    jwtSecret,
    tokenLifetimeS: settings.tokenLifetimeS,
    confirmAddresses: Boolean(settings.smtpUrl),
  });
  lite._mailer = mailer.forLite;
  const perAddress = createAttempts(settings.authRateLimit);
  const perAccount = createAttempts(ATTEMPTS_PER_ACCOUNT);
  // 503 and not 429: supabase-js signs a person out when a refresh fails in any other way.
  const bound = { maxWaiting: 256, refusal: (): Error => authError(503, 'request_timeout', 'The server is busy.') };
  const inTurn = createTurns(1, bound);
  const signOutTurns = createTurns(1);

  async function forward(context: Context, body?: object): Promise<Response> {
    const headers = { 'content-type': 'application/json', authorization: context.req.header('authorization') ?? '' };
    return lite.fetch(
      new Request(context.req.url, { method: context.req.method, headers, body: body && JSON.stringify(body) }),
    );
  }

  /** Checks no password, but reaches the database, where a flood would stand in front of a Stop. */
  function forwardInTurn(context: Context, body?: object): Promise<Response> {
    return inTurn(`tokens ${clientAddress(context, settings.trustProxy)}`, () => forward(context, body));
  }

  /** bcrypt holds the main thread, so attempts run one at a time, and addresses take turns. */
  function attempt(context: Context, account: string, work: () => Promise<Response>): Promise<Response> {
    const address = clientAddress(context, settings.trustProxy);
    perAddress.spend(address);
    perAccount.spend(account);
    return inTurn(address, () => inTurn('everyone', () => work().finally(mailer.sendQueued)));
  }

  /** For a password or a code. Only wrong guesses count against the account. */
  async function guess(context: Context, account: string, work: () => Promise<Response>): Promise<Response> {
    const response = await attempt(context, account, work);
    if (response.ok) perAccount.refund(account);
    return response;
  }

  /** Lite keeps no user agent, and the Safety check names devices by it. */
  async function signIn(context: Context, body: object, tag?: string): Promise<Response> {
    const response = await forward(context, body);
    if (!response.ok) return response;
    const session = z.object({ access_token: z.string().optional() }).parse(await response.clone().json());
    const claims = await verifyToken(session.access_token);
    if (typeof claims === 'object') {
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
      const { email, password, data } = await readBody(context, bodies.signUp);
      return attempt(context, `mail ${email}`, () =>
        admit(settings, pool, data?.invitation, async (admission) => {
          // Lite would keep the password of whoever first typed this address, or sign in without one.
          await query(pool, 'delete from auth.users where email = $1 and email_confirmed_at is null', [email]);
          return signIn(context, { email, password, data: { locale: data?.locale, ...admission } });
        }),
      );
    })
    .post('/token', async (context) => {
      const grant = context.req.query('grant_type');
      if (grant === 'refresh_token') return forwardInTurn(context, await readBody(context, bodies.refresh));
      if (grant !== 'password') throw authError(400, 'validation_failed', 'Unsupported grant_type');
      const body = await readBody(context, bodies.signIn);
      return guess(context, `password ${body.email}`, () => signIn(context, body));
    })
    .post('/verify', async (context) => {
      const body = await readBody(context, bodies.verify);
      return guess(context, `code ${body.email}`, () => signIn(context, body, CODE_TAG));
    })
    .post('/recover', async (context) => {
      const body = await readBody(context, bodies.recover);
      return attempt(context, `mail ${body.email}`, () => forward(context, body));
    })
    .post('/resend', async (context) => {
      const body = await readBody(context, bodies.resend);
      return attempt(context, `mail ${body.email}`, () => forward(context, body));
    })
    .post('/logout', async (context) => {
      const claims = await verifyToken(bearerToken(context.req.header('authorization')));
      if (typeof claims === 'string') return forwardInTurn(context);
      // Signing out pauses sharing, so it is never refused.
      return signOutTurns(claims.sub, () => forward(context));
    })
    .get('/user', (context) => forwardInTurn(context))
    .put('/user', async (context) => {
      const claims = await verifyToken(bearerToken(context.req.header('authorization')));
      if (typeof claims === 'string') throw authError(401, 'bad_jwt', 'Sign in first.');
      const { password, current_password } = await readBody(context, bodies.changePassword);
      // Counted per sign-in, so that nobody else can use up the tries of someone locking them out.
      return guess(context, `change ${claims.session_id}`, async () => {
        await requireCurrentPassword(pool, claims, current_password);
        const response = await forward(context, { password });
        if (response.ok) await endOtherSignIns(pool, claims);
        return response;
      });
    });
}
