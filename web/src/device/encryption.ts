// The device's side of docs/encryption.md. This part is in the first load; `sealer.ts` and the cryptography are not.
import { backoffMs } from '../lib/backoff.ts';
import { unreachable } from './api-error.ts';
import type { Reply } from './calls.ts';
import type { Request } from './connection.ts';
import type { HeldYeses } from './held-yeses.ts';
import type { Looks, Reading } from './looks.ts';
import { createMeetingPoints, type MeetingChange } from './meeting-points.ts';
import type { Nos } from './nos.ts';
import type { LiveOverview } from './overview.ts';
import type { Ports } from './ports.ts';
import type { Overview, Pair } from './schemas.ts';
import type { Sealer } from './sealer.ts';
import type { NewKey, PairEncryption } from './encryption-status.ts';
import type { ServerClock } from './server-clock.ts';
import type { Choice, Trust } from './trust.ts';

export interface EncryptionState {
  /** How this device sends, to everyone. Only a tap changes it. */
  mode: Choice['mode'];
  /** It sends readable, and nothing stands in the way of sealing any more. */
  isOffered: boolean;
  /** The page is on plain HTTP, or could not load the cryptography. Nothing is sealed or opened. */
  isUnavailable: boolean;
  /** The browser does not store keys, so each reload makes this a new device to my partners. */
  isKeyUnsaved: boolean;
  /** For each pair with a share, once the cryptography has loaded. */
  pairs: Partial<Record<string, PairEncryption>>;
}

export const NOT_ENCRYPTING: EncryptionState = {
  mode: 'sealed',
  isOffered: false,
  isUnavailable: false,
  isKeyUnsaved: false,
  pairs: {},
};

export interface EncryptionActions {
  /** Also removes my tracker, which cannot seal. */
  sendSealed: () => void;
  /** To everyone. It is also the No to the offer of encryption. */
  sendReadable: () => void;
  /** Makes this device send readable, as the tracker will. */
  linkTracker: () => Promise<Reply<'link_tracker'>>;
  /** Gives this device a key in this pair, or in all that have a share. The partner sees a new device. */
  addThisDevice: (pairId?: string) => void;
  /** Takes the `newKeys` that were on screen, so that the tap covers none that came since. */
  trustKeys: (pairId: string, keys: NewKey[]) => void;
  /** Shows what comes readable from a partner who has sent sealed. */
  acceptReadable: (pairId: string) => void;
  saveMeeting: (pairId: string, change: MeetingChange) => Promise<void>;
}

export interface Encryption {
  actions: EncryptionActions;
  /** The same object until something changes. */
  state: () => EncryptionState;
  /** With each `meeting_point` opened, or left out if it is not believed. */
  shownOverview: () => Overview | null;
  isSealing: () => boolean;
  /** Rejects if it cannot be loaded. */
  sealer: () => Promise<Sealer>;
  /** A look waits while this is true. Otherwise the partner would take this device for one that cannot encrypt. */
  isOfferingKey: (pairId: string) => boolean;
  /** Changes when a fix would be sealed for other keys, or in another form. */
  sendingKey: (pairId: string) => string;
  /** Changes when the same answer of the server would be read differently. */
  readingKey: (pair: Pair) => string;
  /** It waits for no download. */
  read: (answer: Reply<'read_positions'>['positions'][number]) => Promise<Reading>;
  update: (looks: ReturnType<Looks['state']>) => void;
  close: () => void;
}

export interface Needs {
  request: Request;
  serverClock: ServerClock;
  overview: LiveOverview;
  nos: Nos;
  held: HeldYeses;
  trust: Trust;
  onChange: () => void;
}

export function createEncryption(ports: Ports, needs: Needs): Encryption {
  const { request, overview, nos, trust, onChange } = needs;
  const { compute = (work) => work() } = ports;
  let sealer: Sealer | undefined;
  let loading: Promise<Sealer> | undefined;
  let failures = 0;
  let isClosed = false;
  let state = NOT_ENCRYPTING;

  const pairs = (): Pair[] => overview.current()?.pairs ?? [];
  const { pairOf } = overview;
  const { isSealing } = trust;
  const hasPartnerKey = (pair: Pair): boolean => trust.partnerKeys(pair).length > 0;

  async function load(): Promise<Sealer> {
    try {
      if (!crypto.subtle) throw unreachable();
      const { createSealer } = await compute(() => import('./sealer.ts'));
      return (sealer = createSealer({ ...ports, compute }, { ...needs, isClosed: () => isClosed }));
    } catch {
      ports.clock.after(backoffMs(failures++), () => {
        loading = undefined;
        if (!isClosed) onChange();
      });
      throw unreachable();
    } finally {
      // Later, because `loading` is not set yet when this fails at once.
      queueMicrotask(onChange);
    }
  }

  const loaded = (): Promise<Sealer> => (loading ??= load());
  const meetings = createMeetingPoints({ ...needs, sealerIfLoaded: () => sealer, loadSealer: loaded });

  function couldSeal(): boolean {
    const viewed = pairs().filter(({ share }) => share?.my_precision);
    return overview.current()?.me?.tracker === null && viewed.every(hasPartnerKey);
  }

  function choose(choice: Choice): void {
    trust.choose(choice);
    onChange();
  }

  const actions: EncryptionActions = {
    sendSealed() {
      for (const { id, share } of pairs()) if (share?.my_precision) trust.note(id, { wantsKey: true });
      choose({ mode: 'sealed' });
      const { tracker, sender } = overview.current()?.me ?? {};
      if (tracker) nos.say('remove_tracker', {});
      // It erases my readable position. If it is lost, the next fix does that.
      if (sender === 'this_device') request('publish_sealed', { envelopes: [] }).catch(() => {});
    },
    sendReadable: () => choose({ mode: 'readable', isDeclined: couldSeal() }),
    async linkTracker() {
      const reply = await request('link_tracker', {}).finally(overview.refresh);
      choose({ mode: 'readable' });
      return reply;
    },
    addThisDevice(pairId) {
      for (const { id, share } of pairs())
        if (pairId ? id === pairId : share) trust.note(id, { wantsKey: true, mayNeedTrust: true });
      onChange();
    },
    trustKeys(pairId, keys) {
      const pair = pairOf(pairId);
      if (pair) trust.pin(pair, keys);
      onChange();
    },
    acceptReadable(pairId) {
      trust.note(pairId, { expectsSealed: false, readableMeetingIn: pairOf(pairId)?.share?.id });
      onChange();
    },
    saveMeeting: meetings.save,
  };

  function keysIn(pair: Pair | undefined): string {
    const own = pair && sealer?.keyring.keyIn(pair);
    return own ? [own.publicKey, ...trust.partnerKeys(pair).map(({ id, public_key }) => id + public_key)].join() : '';
  }

  return {
    actions,
    state: () => state,
    shownOverview: meetings.shownOverview,
    isSealing,
    sealer: loaded,
    isOfferingKey(pairId) {
      const isListed = pairOf(pairId)?.keys.some(({ this_device }) => this_device);
      const hasFailed = sealer ? sealer.keyring.hasFailed(pairId) : failures > 0;
      return Boolean(trust.of(pairId).wantsKey) && !isListed && !hasFailed;
    },
    sendingKey: (pairId) => (isSealing() ? `sealed ${keysIn(pairOf(pairId))}` : ''),
    readingKey(pair) {
      const { expectsSealed } = trust.of(pair.id);
      const isSealed = expectsSealed || hasPartnerKey(pair);
      return isSealed ? [expectsSealed, keysIn(pair), pair.share?.id, pair.share?.partner_precision].join() : '';
    },
    async read({ sealed, position, ...rest }) {
      const pair = pairOf(rest.pair_id);
      if (sealed && pair && sealer) return { ...rest, ...(await sealer.positions.open(pair, sealed)) };
      if (!position) return { ...rest, position };
      const isHidden = trust.of(rest.pair_id).expectsSealed;
      return isHidden ? { ...rest, position: null, form: 'hidden' } : { ...rest, position, form: 'readable' };
    },
    update(looks) {
      if (isClosed) return;
      if (pairs().some(({ share, proposal }) => share ?? proposal)) loaded().catch(() => {});
      sealer?.update();
      meetings.update();
      const { mode, isDeclined } = trust.choice();
      const next: EncryptionState = {
        mode,
        isOffered: mode === 'readable' && !isDeclined && couldSeal(),
        isUnavailable: !sealer && failures > 0,
        isKeyUnsaved: sealer?.keyring.isUnsaved() ?? false,
        pairs: sealer?.describe(looks, meetings.believedIn) ?? {},
      };
      if (JSON.stringify(next) !== JSON.stringify(state)) state = next;
    },
    close() {
      isClosed = true;
    },
  };
}
