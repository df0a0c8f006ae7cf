import type { Share } from '../../api/schemas.ts';

const MIN_NOTICE_MS = 5 * 60_000;
const MAX_NOTICE_MS = 24 * 3_600_000;

/** Whether it is time to offer a renewal: in the last tenth of a share, but between 5 minutes and a day ahead. */
export function isEndingSoon(share: Pick<Share, 'started_at' | 'ends_at'>, nowMs: number): boolean {
  const noticeMs = Math.min(MAX_NOTICE_MS, Math.max(MIN_NOTICE_MS, (share.ends_at - share.started_at) / 10));
  return share.ends_at - nowMs <= noticeMs;
}
