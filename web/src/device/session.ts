// All that a device does for one sign-in. It ends with that sign-in, and nothing of it is left for the next.
import { unreachable } from './api-error.ts';
import type { Auth, SignIn } from './auth.ts';
import { type CheckIns, createCheckIns } from './check-ins.ts';
import { type Choices, createChoices, isChoicesKey } from './choices.ts';
import { type Closings, createClosings } from './closings.ts';
import type { Connection, Request } from './connection.ts';
import { type Consent, createConsent } from './consent.ts';
import { createEncryption, type Encryption } from './encryption.ts';
import { createHeldYeses, isYesKey } from './held-yeses.ts';
import { createInvitationCodes, type InvitationCodes } from './invitation-codes.ts';
import { createKeeping, type Keeping, KEEPING_KEY } from './keeping.ts';
import { createLooks, type Looks } from './looks.ts';
import { createNos, type Nos } from './nos.ts';
import { createOverview, type LiveOverview } from './overview.ts';
import { createPings } from './pings.ts';
import { createPlaces, isPlacesKey, type Places } from './places.ts';
import type { Ports, Unsubscribe } from './ports.ts';
import { createSending, type Sending } from './sending.ts';
import type { ServerClock } from './server-clock.ts';
import { createTrust, isTrustKey } from './trust.ts';

/** A newcomer has nobody to hear from yet, so their first screen gets the network to itself. */
const NEWCOMER_PINGS_AFTER_MS = 3000;

export interface Session {
  signInId: string;
  request: Request;
  overview: LiveOverview;
  nos: Nos;
  consent: Consent;
  encryption: Encryption;
  sending: Sending;
  looks: Looks;
  choices: Choices;
  keeping: Keeping;
  codes: InvitationCodes;
  checkIns: CheckIns;
  closings: Closings;
  places: Places;
  /** Brings sending and looking in line with everything else. */
  update: () => void;
  /** Catches up on whatever was missed while hidden or cut off. */
  wake: () => void;
  close: () => void;
}

interface Needs {
  signIn: SignIn;
  /** False for a sign-in that was found in the storage. */
  isNew: boolean;
  connection: Connection;
  serverClock: ServerClock;
  isShown: () => boolean;
  onChange: () => void;
  /** Something may have changed on the server, also outside the overview. */
  onNews: () => void;
}

export function createSession(ports: Ports, needs: Needs): Session {
  const { signIn, connection, serverClock, onChange, onNews } = needs;
  const { personId, signInId } = signIn;
  const request = connection.requestAs(signInId);
  let isClosed = false;
  let cancelJoin: Unsubscribe | undefined;
  const isShown = (): boolean => !isClosed && needs.isShown();

  const held = createHeldYeses(ports, signInId, needs.isNew);
  const trust = createTrust(ports.storage, signInId, needs.isNew);
  ports.keys.keepOnly((name) => name.startsWith(trust.prefix)).catch(() => {});
  const codes = createInvitationCodes(ports.storage, signInId);
  const nos = createNos(ports, { personId, request, serverClock, onConfirmed: askAgain, onChange });
  const overview = createOverview(ports, {
    request,
    serverClock,
    onAsk() {
      const [followYeses, settleNos] = [held.beforeOverview(), nos.beforeOverview()];
      const followTrips = checkIns.beforeOverview();
      const followKeys = trust.beforeOverview();
      const dropClosedCodes = codes.beforeOverview();
      return (reply) => {
        const met = followYeses(reply);
        const endedKeys = followKeys(reply);
        // A key that is kept would open whatever the server has recorded.
        if (endedKeys.length > 0) ports.keys.keepOnly((name) => !endedKeys.includes(name)).catch(() => {});
        for (const pairId of met) trust.note(pairId, { wantsKey: true });
        settleNos();
        dropClosedCodes(reply);
        for (const pairId of met) choices.meet(pairId);
        followTrips(reply);
        if (reply.pairs.length + reply.invitations.length > 0) joinPings();
        else cancelJoin ??= ports.clock.after(NEWCOMER_PINGS_AFTER_MS, joinPings);
      };
    },
    onChange,
  });
  const choices = createChoices(ports.storage, signInId, onChange);
  const encryption = createEncryption(ports, { request, serverClock, overview, nos, held, trust, onChange });
  const parts = { trust, encryption, request, serverClock, overview, nos, held, choices, codes, isShown, onChange };
  const keeping = createKeeping(ports.storage, {
    signInId,
    auth,
    callAs: connection.callAs,
    countNos: nos.count,
    refresh: overview.refresh,
    onChange,
  });
  const consent = createConsent({ ...parts, withAccount: keeping.withAccount });
  const sending = createSending(ports, parts);
  const looks = createLooks(ports, parts);
  const closings = createClosings(ports, { ...parts, personId });
  const places = createPlaces(ports.storage, signInId, onChange);
  const checkIns = createCheckIns({ ...parts, sending, closings, places });
  const pings = createPings(ports, personId, { onChanged: askAgain, onMoved: looks.reread });

  function auth(): Auth {
    const backend = connection.backend();
    if (!backend) throw unreachable();
    return backend.auth;
  }

  function joinPings(): void {
    const backend = connection.backend();
    if (backend) pings.join(backend);
  }

  function askAgain(): void {
    if (isClosed) return;
    void overview.refresh();
    looks.reread();
    onNews();
  }

  function update(): void {
    keeping.update();
    sending.update();
    looks.update();
    checkIns.update();
    encryption.update(looks.state());
  }

  const stopListening = ports.storage.onChange(
    (key) =>
      (key === KEEPING_KEY || isYesKey(key) || isTrustKey(key) || isChoicesKey(key) || isPlacesKey(key)) && onChange(),
  );

  return {
    signInId,
    request,
    overview,
    nos,
    consent,
    encryption,
    sending,
    looks,
    choices,
    keeping,
    codes,
    checkIns,
    closings,
    places,
    update,
    wake() {
      closings.keepDelivering();
      nos.deliver().catch(() => {});
      if (ports.visibility.isVisible() || !overview.current()) askAgain();
    },
    close() {
      isClosed = true;
      encryption.close();
      update();
      cancelJoin?.();
      stopListening();
      for (const part of [nos, closings, overview, pings]) part.close();
    },
  };
}
