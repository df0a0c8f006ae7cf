// Which meeting point is believed, and whether one is saved sealed or readable. `sealed-meetings.ts` does the sealing.
import type { Point } from '../lib/geo.ts';
import { ApiError, isTemporary } from './api-error.ts';
import type { Request } from './connection.ts';
import type { LiveOverview } from './overview.ts';
import type { MeetingPoint, Overview, Pair } from './schemas.ts';
import type { Sealer } from './sealer.ts';
import type { Trust } from './trust.ts';

/** A part that is left out stays as it is. */
export interface MeetingChange {
  point?: Point;
  note?: string;
}

export interface MeetingPoints {
  believedIn: (pair: Pair) => MeetingPoint | null;
  /** With only believed meeting points. The same object until something changes. */
  shownOverview: () => Overview | null;
  save: (pairId: string, change: MeetingChange) => Promise<void>;
  update: () => void;
}

interface Needs {
  request: Request;
  overview: LiveOverview;
  trust: Trust;
  sealerIfLoaded: () => Sealer | undefined;
  loadSealer: () => Promise<Sealer>;
}

export function createMeetingPoints({ request, overview, trust, sealerIfLoaded, loadSealer }: Needs): MeetingPoints {
  let shown = { from: null as Overview | null, meetings: '', overview: null as Overview | null };

  /** A server can make up a readable one, so it is believed only from a pair that has never sealed, or after a tap. */
  function believedIn(pair: Pair): MeetingPoint | null {
    const { expectsSealed, hadSealedMeeting, readableMeetingIn } = trust.of(pair.id);
    if (pair.share?.sealed_meeting) return sealerIfLoaded()?.meetings.opened(pair) ?? null;
    const isBelieved = !(expectsSealed || hadSealedMeeting) || readableMeetingIn === pair.share?.id;
    return (isBelieved && pair.share?.meeting_point) || null;
  }

  /** A tracker makes positions readable, but meeting points stay sealed, also if the server hides a partner's key. */
  function isToSeal(pair: Pair): boolean {
    const { partnerKeys, hadSealedMeeting, readableMeetingIn } = trust.of(pair.id);
    if (trust.isSealing()) return true;
    if (partnerKeys && hadSealedMeeting && readableMeetingIn !== pair.share?.id) return true;
    return trust.partnerKeys(pair).length > 0 && Boolean(sealerIfLoaded()?.keyring.keyIn(pair));
  }

  async function send(pair_id: string, change: MeetingChange): Promise<void> {
    const pair = overview.pairOf(pair_id);
    if (!pair?.share) throw new ApiError('not_shared', 403);
    const [isSealed, current] = [isToSeal(pair), believedIn(pair)];
    // Each form replaces the other whole, so the part that stays has to be sent along.
    const { point, note } =
      isSealed === Boolean(pair.share.sealed_meeting)
        ? change
        : { point: change.point ?? current ?? undefined, note: change.note ?? current?.note ?? '' };
    if (isSealed) return (await loadSealer()).meetings.save(pair_id, { point, note });
    trust.note(pair_id, { readableMeetingIn: pair.share.id });
    const common = { pair_id, note: note ?? '' };
    if (!point) await request('set_meeting_note', common);
    else
      await request('set_meeting_point', { ...common, lat: point.lat, lon: point.lon, keep_note: note === undefined });
  }

  return {
    believedIn,
    shownOverview: () => shown.overview,
    async save(pairId, change) {
      await send(pairId, change).catch(async (error: unknown) => {
        if (!isTemporary(error)) await overview.refresh();
        throw error;
      });
      await overview.refresh();
      await sealerIfLoaded()?.meetings.whenOpened();
    },
    update() {
      const from = overview.current();
      const meetings = JSON.stringify(from?.pairs.map(believedIn) ?? []);
      if (from === shown.from && meetings === shown.meetings) return;
      const withMeeting = (pair: Pair): Pair =>
        pair.share ? { ...pair, share: { ...pair.share, meeting_point: believedIn(pair) } } : pair;
      shown = { from, meetings, overview: from && { ...from, pairs: from.pairs.map(withMeeting) } };
    },
  };
}
