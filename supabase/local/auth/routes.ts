import { setTimeout as sleep } from 'node:timers/promises';
import type { App } from '@supabase/lite';
import { type Context, Hono } from 'hono';
import type { Pool } from 'pg';
import { z } from 'zod';
import { query } from '../database/database.ts';
import { createTurns } from '../http/turns.ts';
import type { Settings } from '../settings.ts';
import { authError } from './auth-error.ts';
import { bodies, readBody } from './bodies.ts';
import type { IssuedCode } from './codes.ts';
import { invalidAddress, needsInternationalMail, storedSpelling } from './email-address.ts';
import {
  confirmAddress,
  createGuest,
  createSignIn,
  isGuest,
  issueAddressCode,
  markingGuests,
  requireFreeAddress,
} from './guests.ts';
import type { TryCode } from './invitation-check.ts';
import { createLimits, type Work } from './limits.ts';
import { createLite } from './lite.ts';
import type { Mailer } from './mailer.ts';
import { type CodeTag, endOtherSignIns, forgetGuestPassword, requireCurrentPassword } from './password-change.ts';
import { admit, openInvitationId } from './signups.ts';
import { bearerToken, type Claims, type VerifyToken } from './tokens.ts';

const MAIL_SERVER_PATIENCE_MS = 5000;

interface Dependencies {
  settings: Settings;
  pool: Pool;
  urgentPool: Pool;
  jwtSecret: string;
  verifyToken: VerifyToken;
  mailer: Mailer;
  tryCode: TryCode;
}

function userAgentOf(context: Context): string | undefined {
  return context.req.header('user-agent')?.slice(0, 300);
}

/** Passes the caller's request on to Lite with this body, or makes the one in `instead` on their behalf. */
async function askLite(
  lite: App,
  { req }: Context,
  body?: object,
  instead?: { method: string; path: string },
): Promise<Response> {
  const url = instead ? new URL(`/auth/v1/${instead.path}`, req.url) : req.url;
  const headers = { 'content-type': 'application/json', authorization: req.header('authorization') ?? '' };
  const init = { method: instead?.method ?? req.method, headers, body: body && JSON.stringify(body) };
  const response = await lite.fetch(new Request(url, init));
  // Lite answers 500 when the database is down. That becomes a 503 like any other failure, which signs nobody out.
  if (response.status >= 500) throw Object.assign(new Error('Auth failed.'), { code: `HTTP ${response.status}` });
  return response;
}

/** The only routes of Lite that can be reached. Its others show passwords or create accounts unasked. */
export function createAuthRoutes({
  settings,
  pool,
  urgentPool,
  jwtSecret,
  verifyToken,
  mailer,
  tryCode,
}: Dependencies): Hono {
  // Lite issues a code inside a transaction, which holds the embedded database. It is mailed once Lite has answered.
  const issuedCodes: IssuedCode[] = [];
  const lite = createLite(pool, {
    jwtSecret,
    tokenLifetimeS: settings.tokenLifetimeS,
    confirmAddresses: Boolean(settings.smtpUrl),
    onCode: (issued) => issuedCodes.push(issued),
  });
  const urgentLite = createLite(urgentPool, { jwtSecret });
  const limits = createLimits(settings);
  const signOutTurns = createTurns(1, 'urgent');

  async function startSession(context: Context, personId: string): Promise<Response> {
    const refresh_token = await createSignIn(pool, personId, userAgentOf(context));
    const refresh = { method: 'POST', path: 'token?grant_type=refresh_token' };
    return askLite(lite, context, { refresh_token }, refresh).then(markingGuests);
  }

  function forwardInTurn(context: Context, body?: object): Promise<Response> {
    return limits.inTurn(context, () => askLite(lite, context, body).then(markingGuests));
  }

  /** For a request that may mail a code. `work` gets the address as the account spells it. */
  async function mailing(
    context: Context,
    typed: string,
    work: (email: string) => Promise<Response>,
    { isJoining = false } = {},
  ): Promise<Response> {
    const codes: IssuedCode[] = [];
    const response = await limits.mail(context, typed, isJoining, async () => {
      const email = await storedSpelling(pool, typed);
      if (!email) throw invalidAddress();
      issuedCodes.length = 0;
      const answer = await work(email);
      codes.push(...issuedCodes.splice(0));
      return answer;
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
    const email = (await storedSpelling(pool, body.email)) ?? body.email;
    const response = await askLite(lite, context, { ...body, email });
    if (!response.ok) return response;
    const session = z.object({ access_token: z.string().optional() }).parse(await response.clone().json());
    const claims = await verifyToken(session.access_token);
    if (typeof claims === 'object') {
      limits.noteSignIn(context, body.email);
      await query(pool, 'update auth.sessions set user_agent = $2, tag = $3 where id = $1', [
        claims.session_id,
        userAgentOf(context),
        tag,
      ]);
    }
    return response;
  }

  function signUpGuest(context: Context, invitation?: string, locale?: string): Promise<Response> {
    return limits.joinAsGuest(context, (count) =>
      admit(settings, pool, { invitation, isGuest: true }, async (admission) => {
        count();
        return startSession(context, await createGuest(pool, { locale, ...admission }));
      }),
    );
  }

  async function setPassword(
    context: Context,
    claims: Claims,
    password: string,
    current?: string | null,
  ): Promise<Response> {
    await requireCurrentPassword(pool, claims, current);
    const response = await askLite(lite, context, { password });
    if (response.ok) await endOtherSignIns(pool, claims);
    return response;
  }

  /** A guest's first address counts at once, or else after its code. As on Supabase, a password may come with it. */
  function addAddress(context: Context, claims: Claims, typed: string, setItsPassword?: Work): Promise<Response> {
    limits.countNewAddress(claims.sub);
    return mailing(
      context,
      typed,
      async (email) => {
        await requireFreeAddress(pool, email);
        await forgetGuestPassword(pool, claims);
        const passwordResponse = await setItsPassword?.();
        if (passwordResponse?.ok === false) return passwordResponse;
        const code = await issueAddressCode(pool, claims.sub, email);
        if (settings.smtpUrl) issuedCodes.push({ kind: 'confirm', email, code });
        else await confirmAddress(pool, email, code);
        return askLite(lite, context, undefined, { method: 'GET', path: 'user' }).then(markingGuests);
      },
      { isJoining: true },
    );
  }

  return new Hono()
    .post('/signup', async (context) => {
      const { email: typed, password, data } = await readBody(context, bodies.signUp);
      const invitation = data?.invitation;
      const isInvited =
        invitation !== undefined && (await tryCode(context, () => openInvitationId(pool, invitation))) !== undefined;
      if (typed === undefined && password === undefined) return signUpGuest(context, invitation, data?.locale);
      if (typed === undefined || password === undefined)
        throw authError(400, 'validation_failed', `Invalid ${typed === undefined ? 'email' : 'password'}`);
      return mailing(
        context,
        typed,
        (email) =>
          admit(settings, pool, { invitation, isGuest: false }, async (admission) => {
            // Lite would keep the password of whoever first typed this address, or sign in without one.
            await removeUnconfirmed(email);
            return signIn(context, { email, password, data: { locale: data?.locale, ...admission } });
          }),
        { isJoining: isInvited },
      );
    })
    .post('/token', async (context) => {
      const grant = context.req.query('grant_type');
      if (grant === 'refresh_token') return forwardInTurn(context, await readBody(context, bodies.refresh));
      if (grant !== 'password') throw authError(400, 'validation_failed', 'Unsupported grant_type');
      const body = await readBody(context, bodies.signIn);
      return limits.guess(context, 'password', body.email, () => signIn(context, body));
    })
    .post('/verify', async (context) => {
      const body = await readBody(context, bodies.verify);
      if (body.type === 'email_change') {
        return limits.guess(context, 'code', body.email, async () => {
          const email = (await storedSpelling(pool, body.email)) ?? body.email;
          return startSession(context, await confirmAddress(pool, email, body.token));
        });
      }
      const tag = body.type === 'recovery' ? 'recovery' : 'confirmation';
      return limits.guess(context, 'code', body.email, () => signIn(context, body, tag));
    })
    .post('/recover', async (context) => {
      const body = await readBody(context, bodies.recover);
      return mailing(context, body.email, (email) => askLite(lite, context, { email }));
    })
    .post('/resend', async (context) => {
      const body = await readBody(context, bodies.resend);
      return mailing(context, body.email, (email) => askLite(lite, context, { ...body, email }));
    })
    .post('/logout', async (context) => {
      const claims = await verifyToken(bearerToken(context.req.header('authorization')));
      if (typeof claims === 'string') return forwardInTurn(context);
      // Signing out pauses sharing, so it goes ahead like a Stop.
      return signOutTurns(claims.sub, () => askLite(urgentLite, context));
    })
    .get('/user', (context) => forwardInTurn(context))
    .put('/user', async (context) => {
      const claims = await verifyToken(bearerToken(context.req.header('authorization')));
      if (typeof claims === 'string') throw authError(401, 'bad_jwt', 'Sign in first.');
      const { email, password, current_password } = await readBody(context, bodies.updateUser);
      const change =
        password === undefined
          ? undefined
          : (): Promise<Response> => setPassword(context, claims, password, current_password);
      if (await limits.inTurn(context, () => isGuest(pool, claims))) {
        if (!email) throw authError(422, 'validation_failed', 'A guest adds an address before a password.');
        return addAddress(context, claims, email, change);
      }
      if (email !== undefined || !change)
        throw authError(400, 'validation_failed', 'Only the password can be changed.');
      return limits.changePassword(context, claims.session_id, change);
    });
}
