// One sign-in in one browser: a snapshot to subscribe to, and a method for each thing that a person can do.
import { createListeners } from '../lib/listeners.ts';
import { createAccount } from './account.ts';
import { ApiError, isTemporary, unreachable } from './api-error.ts';
import { type SignIn, storedSignIn } from './auth.ts';
import type { Arguments, Call } from './calls.ts';
import type { CheckInActions } from './check-ins.ts';
import { type Chosen, isChoicesKey, NOTHING_CHOSEN } from './choices.ts';
import type { Closing } from './closings.ts';
import type { Config } from './config.ts';
import { type Backend, createConnection } from './connection.ts';
import type { ConsentActions } from './consent.ts';
import { type EncryptionActions, type EncryptionState, NOT_ENCRYPTING } from './encryption.ts';
import { isYesKey } from './held-yeses.ts';
import { isInvitationKey } from './invitation-codes.ts';
import { createJoining, JOINING_KEY, type JoiningActions } from './joining.ts';
import { KEEPING_KEY, type KeepingActions, type KeepingState, NOT_KEEPING } from './keeping.ts';
import type { Look } from './looks.ts';
import { type Destination, isPlacesKey, type Trips } from './places.ts';
import type { Ports, Unsubscribe } from './ports.ts';
import type { Overview } from './schemas.ts';
import { NOT_SENDING, type SendingState } from './sending.ts';
import { createServerClock } from './server-clock.ts';
import { createSession, type Session } from './session.ts';
import { isNoKey, type No, readNos } from './stored-nos.ts';
import { isTrustKey } from './trust.ts';
import { standingYeses } from './who-sees.ts';

/** Each part stays the same object until it changes. */
export interface Snapshot {
  /** Null until the server first answers. */
  config: Config | null;
  /** Known from the storage, without the server. */
  signIn: SignIn | null;
  overview: Overview | null;
  /** Why the configuration or the overview is missing or out of date. */
  failure: Error | null;
  isOffline: boolean;
  /** No's that the overview does not reflect yet. When signed out: those that anyone has left undelivered. */
  nos: No[];
  /** The server may know of a yes that the overview does not show yet. */
  isSayingYes: boolean;
  isOfferingTakeover: boolean;
  /** An invitation is being answered by someone who came without an account, and may have one by now. */
  isJoining: boolean;
  keeping: KeepingState;
  sending: SendingState;
  encryption: EncryptionState;
  looks: Partial<Record<string, Look>>;
  chosen: Chosen;
  /** Arrivals and cancellations that the server has yet to confirm. */
  closings: Closing[];
  places: Destination[];
  /** The check-ins that were started here. */
  trips: Trips;
}

export interface Device extends ConsentActions, EncryptionActions, CheckInActions {
  snapshot: () => Snapshot;
  subscribe: (listener: () => void) => Unsubscribe;
  /** Tells when anything read through `call` is worth asking for again. */
  onNews: (listener: () => void) => Unsubscribe;
  /** The server's time. */
  nowMs: () => number;
  /** Only once the snapshot has a `config`. */
  readonly account: ReturnType<typeof createAccount>;
  joining: JoiningActions;
  keeping: KeepingActions;
  /** Any call that neither widens nor narrows. Like a yes, one that a guest may not make waits for `keeping`. */
  call: Call;
  /** The same for one that changes something. It settles once the snapshot shows the result. */
  change: Call;
  refresh: () => Promise<void>;
  /** Makes an invitation, and gives its id. */
  invite: (offer: Arguments<'create_invitation'>) => Promise<string>;
  /** Null unless this device made that invitation, and it is still open. */
  codeOf: (invitationId: string) => string | null;
  /** Looks at everyone on my map, or at one partner who is not hidden from it, until the result is called. */
  look: (pairId?: string) => Unsubscribe;
  /** Puts one partner on my map or takes them off, or without `pairId` everyone. */
  show: (isShown: boolean, pairId?: string) => void;
  /** Remembers that a prompt has been put away. */
  dismiss: (promptKey: string) => void;
  retrySensor: () => void;
  /** Pauses what this device sends, and signs out only when the server has confirmed every no and arrival. */
  signOut: () => Promise<void>;
  /** No sending or looking until the result is called, for when no screen can show them. No's are still delivered. */
  holdBack: () => Unsubscribe;
  /** Whether every undelivered no and arrival would survive a reload. */
  canReload: () => boolean;
  close: () => void;
}

export function createDevice(ports: Ports): Device {
  const { transport, storage, clock, visibility } = ports;
  const [changes, news] = [createListeners(), createListeners()];
  const serverClock = createServerClock(clock);
  const notConnected = unreachable();
  const [noLooks, noTrips] = [{}, {}];
  const none: never[] = [];
  let backend: Backend | null = null;
  let account: Device['account'] | undefined;
  let signIn: SignIn | null = null;
  let session: Session | undefined;
  let strandedNos = readNos(storage);
  let holds = 0;
  let isUpdating = false;
  let isStale = false;

  const connection = createConnection(ports, () => {
    const connected = connection.backend();
    if (connected && !backend) start(connected);
    update();
  });
  const joining = createJoining(storage, { connection, device: () => device, onChange: update });
  let snapshot = takeSnapshot();

  function takeSnapshot(): Snapshot {
    return {
      config: backend?.config ?? null,
      signIn,
      overview: session?.encryption.shownOverview() ?? null,
      failure: connection.hasFailedToConnect() ? notConnected : ((backend && session?.overview.failure()) ?? null),
      isOffline: connection.isOffline(),
      nos: session?.nos.pending() ?? strandedNos,
      isSayingYes: session?.consent.isSayingYes() ?? false,
      isOfferingTakeover: session?.consent.isOfferingTakeover() ?? false,
      isJoining: joining.isAnswering(),
      keeping: session?.keeping.state() ?? NOT_KEEPING,
      sending: session?.sending.state() ?? NOT_SENDING,
      encryption: session?.encryption.state() ?? NOT_ENCRYPTING,
      looks: session?.looks.state() ?? noLooks,
      chosen: session?.choices.current() ?? NOTHING_CHOSEN,
      closings: session?.closings.pending() ?? none,
      places: session?.places.saved.get() ?? none,
      trips: session?.places.trips.get() ?? noTrips,
    };
  }

  /** Every change ends here, in the same tick: that is what makes a no hold at the tap. */
  function update(): void {
    isStale = true;
    // Starting the sensor or a look can itself report a change.
    if (isUpdating) return;
    isUpdating = true;
    try {
      while (isStale) {
        isStale = false;
        session?.update();
      }
    } finally {
      isUpdating = false;
    }
    const [before, next] = [Object.values(snapshot), takeSnapshot()];
    if (Object.values(next).every((part, index) => part === before[index])) return;
    snapshot = next;
    changes.tell();
  }

  function eraseWhatTheSignInKept(): void {
    const kinds = [isYesKey, isTrustKey, isChoicesKey, isInvitationKey, isPlacesKey];
    for (const key of storage.keys()) if (kinds.some((isOfKind) => isOfKind(key))) storage.remove(key);
    for (const key of [JOINING_KEY, KEEPING_KEY]) storage.remove(key);
    ports.keys.keepOnly(() => false).catch(() => {});
  }

  function follow(next: SignIn | null, isNew: boolean): void {
    if (next?.signInId !== signIn?.signInId || next?.email !== signIn?.email) signIn = next;
    if (next?.signInId !== session?.signInId) {
      session?.close();
      const isShown = (): boolean => holds === 0 && visibility.isVisible();
      const needs = { isNew, connection, serverClock, isShown, onChange: update, onNews: news.tell };
      session = next ? createSession(ports, { ...needs, signIn: next }) : undefined;
      if (!next) eraseWhatTheSignInKept();
      strandedNos = readNos(storage);
      if (backend) session?.wake();
    }
    update();
  }

  function start(connected: Backend): void {
    backend = connected;
    const { auth } = connected;
    account = createAccount({
      auth,
      call,
      storage,
      callAs: connection.callAs,
    });
    endings.push(auth.onChange(follow));
    follow(auth.current(), false);
    session?.wake();
  }

  function signedIn(): Session {
    if (!session) throw new ApiError('signed_out', 401);
    return session;
  }

  async function refresh(): Promise<void> {
    news.tell();
    await session?.overview.refresh();
  }

  const call: Call = async (name, args) => {
    const { keeping, request } = signedIn();
    return keeping.withAccount(() => request(name, args));
  };

  const change: Call = async (name, args) => {
    try {
      const reply = await call(name, args);
      await refresh();
      return reply;
    } catch (error) {
      if (!isTemporary(error)) await refresh();
      throw error;
    }
  };

  /** So that no last position stays on show. An undelivered no needs this sign-in, so that comes first too. */
  async function signOut(): Promise<void> {
    const { overview, consent, nos, closings } = signedIn();
    // Before the pause, which would end the check-in without telling anybody.
    if (closings.pending().length > 0) await closings.deliver();
    const { me, pairs = [] } = overview.current() ?? {};
    const sentFromHere = me?.sender === 'this_device' ? pairs.filter((pair) => standingYeses(pair).share) : [];
    for (const { id } of sentFromHere) consent.actions.pause(id);
    await nos.deliver();
    await backend?.auth.signOut();
  }

  function wake(): void {
    if (backend && transport.isOnline()) session?.wake();
    update();
  }

  const endings = [
    transport.onChange(wake),
    visibility.onChange(wake),
    storage.onChange((key) => {
      if (session || !isNoKey(key)) return;
      strandedNos = readNos(storage);
      update();
    }),
    connection.close,
  ];
  follow(storedSignIn(storage), false);

  const consent = (): ConsentActions => signedIn().consent.actions;
  const encryption = (): EncryptionActions => signedIn().encryption.actions;
  const checkIns = (): CheckInActions => signedIn().checkIns.actions;
  const keeping = (): KeepingActions => signedIn().keeping.actions;
  const device: Device = {
    snapshot: () => snapshot,
    subscribe: changes.add,
    onNews: news.add,
    nowMs: serverClock.nowMs,
    get account() {
      if (!account) throw unreachable();
      return account;
    },
    joining: joining.actions,
    keeping: {
      offer: () => keeping().offer(),
      dismiss: () => session?.keeping.actions.dismiss(),
      keep: (login) => keeping().keep(login),
      askCodeAgain: () => keeping().askCodeAgain(),
      startOver: () => keeping().startOver(),
    },
    call,
    change,
    refresh,
    async invite(offer) {
      const inviting = signedIn();
      const { id, code } = await call('create_invitation', offer);
      if (session === inviting) inviting.codes.keep(id, code);
      await refresh();
      return id;
    },
    codeOf: (invitationId) => session?.codes.of(invitationId) ?? null,
    acceptInvitation: (...args) => consent().acceptInvitation(...args),
    propose: (...args) => consent().propose(...args),
    accept: (...args) => consent().accept(...args),
    acceptAll: (...args) => consent().acceptAll(...args),
    answerIntroduction: (...args) => consent().answerIntroduction(...args),
    declineIntroduction: (...args) => consent().declineIntroduction(...args),
    sameAgain: (pairIds) => consent().sameAgain(pairIds),
    keepSharing: (pairIds) => consent().keepSharing(pairIds),
    resume: (pairId) => consent().resume(pairId),
    showExact: (pairId) => consent().showExact(pairId),
    offerTakeover: () => consent().offerTakeover(),
    dismissTakeover: () => consent().dismissTakeover(),
    sendFromHere: () => consent().sendFromHere(),
    declineInvitation: (code) => consent().declineInvitation(code),
    decline: (...args) => consent().decline(...args),
    pause: (...args) => consent().pause(...args),
    showArea: (pairId) => consent().showArea(pairId),
    stop: (pairId) => consent().stop(pairId),
    stopAll: () => consent().stopAll(),
    stopEverything: () => consent().stopEverything(),
    forget: (...args) => consent().forget(...args),
    cancelInvitation: (id) => consent().cancelInvitation(id),
    removeTracker: () => consent().removeTracker(),
    endSignIn: (id) => consent().endSignIn(id),
    sendSealed: () => encryption().sendSealed(),
    sendReadable: () => encryption().sendReadable(),
    linkTracker: async () => signedIn().keeping.withAccount(encryption().linkTracker),
    addThisDevice: (pairId) => encryption().addThisDevice(pairId),
    trustKeys: (...args) => encryption().trustKeys(...args),
    acceptReadable: (pairId) => encryption().acceptReadable(pairId),
    saveMeeting: (...args) => encryption().saveMeeting(...args),
    startCheckIn: (...args) => checkIns().startCheckIn(...args),
    addTime: (...args) => checkIns().addTime(...args),
    arrive: (pairId) => checkIns().arrive(pairId),
    cancelCheckIn: (pairId) => checkIns().cancelCheckIn(pairId),
    savePlace: (place) => checkIns().savePlace(place),
    removePlace: (name) => checkIns().removePlace(name),
    look: (pairId) => signedIn().looks.want(pairId),
    show: (...args) => signedIn().choices.show(...args),
    dismiss: (promptKey) => signedIn().choices.dismiss(promptKey),
    retrySensor: () => session?.sending.restart(),
    signOut,
    holdBack() {
      holds += 1;
      update();
      return () => {
        holds -= 1;
        update();
      };
    },
    canReload: () => [...snapshot.nos, ...snapshot.closings].every(({ key }) => storage.isSaved(key)),
    close() {
      session?.close();
      for (const end of endings) end();
    },
  };
  return device;
}
