import type { Caller } from '../auth/tokens.ts';
import { createTurns } from '../http/turns.ts';
import { tooBusy } from './rpc-error.ts';

/** Someone who is not signed in. */
export type Visitor = { role: 'anon' };

type Effect = 'narrows' | 'widens' | 'neither';
type InOrder = <T>(caller: Caller | Visitor, name: string, effect: Effect, work: () => Promise<T>) => Promise<T>;

const NARROWING = new Set([
  'cancel_invitation',
  'decline_introduction',
  'decline_invitation',
  'decline_share',
  'delete_account',
  'end_sign_in',
  'forget_pair',
  'pause_share',
  'remove_tracker',
  'stop_all',
  'stop_everything',
  'stop_share',
  'unpair',
]);

const WIDENING = new Set([
  'accept_share',
  'answer_introduction',
  'become_sender',
  'create_invitation',
  'keep_sharing',
  'link_tracker',
  'propose_share',
  'redeem_invitation',
  'resume_share',
]);

/** What a call does to its caller's exposure. A test holds this to the app's table in web/src/device/calls.ts. */
export function effectOf(name: string, args: Record<string, unknown>): Effect {
  if (name === 'set_precision') return args.precision_level === 'approximate' ? 'narrows' : 'widens';
  // Whether a shorter answer is a no depends on the one before it, which only the database knows.
  if (name === 'answer_introduction' && Array.isArray(args.person_ids) && args.person_ids.length === 0)
    return 'narrows';
  if (NARROWING.has(name)) return 'narrows';
  return WIDENING.has(name) ? 'widens' : 'neither';
}

/**
 * A narrowing call is never refused and goes ahead of the others. It waits only for a yes that the same
 * sign-in sent before it: run afterwards, that yes would undo it.
 * Calls that have connections of their own need no place in the queue, which would only slow them.
 */
export function createCallOrder(sharesOneConnection: boolean): InOrder {
  const ordinaryTurns = createTurns(2, { maxWaiting: 256, refusal: tooBusy }, sharesOneConnection);
  const urgentTurns = createTurns(2, 'urgent', sharesOneConnection);
  const waitingYeses = new Set<{ signInId: string; started: Promise<void> }>();

  return async (caller, name, effect, work) => {
    if (caller.role !== 'authenticated') return ordinaryTurns(name, work);
    // Per function, so that a flood of positions does not hold up the same person's overview.
    const lane = `${caller.sub} ${name}`;
    if (effect === 'neither') return ordinaryTurns(lane, work);
    if (effect === 'narrows') {
      const earlier = [...waitingYeses].filter(({ signInId }) => signInId === caller.session_id);
      await Promise.all(earlier.map(({ started }) => started));
      return urgentTurns(lane, work);
    }
    let markStarted: () => void;
    const yes = { signInId: caller.session_id, started: new Promise<void>((resolve) => (markStarted = resolve)) };
    function stopWaiting(): void {
      waitingYeses.delete(yes);
      markStarted();
    }
    waitingYeses.add(yes);
    return ordinaryTurns(lane, () => {
      stopWaiting();
      return work();
    }).finally(stopWaiting);
  };
}
