import { type ReactNode, useEffect, useMemo, useRef, useState } from 'react';
import { hasKey } from '../../api/api-error.ts';
import { useOverview } from '../../api/overview.ts';
import { refetchState } from '../../api/query-client.ts';
import { rpc } from '../../api/rpc.ts';
import { useStops } from '../../api/stop/use-stops.ts';
import { usePageVisible } from '../../lib/use-page-visible.ts';
import { partnerSeesMe } from '../../lib/who-sees.ts';
import { createPublisher, type Publisher } from './publisher.ts';
import { type Sending, SendingContext } from './sending-context.ts';
import { watchSensor } from './sensor.ts';
import { useSendingTab } from './use-sending-tab.ts';

type Progress = Pick<Sending, 'ownFix' | 'hasSent' | 'problem'>;

const NOT_STARTED: Progress = { ownFix: null, hasSent: false, problem: null };

/** Runs the sensor and publishes, only while a live share locates me and this is my sender's sending tab. */
export function SendingProvider({ children }: { children: ReactNode }): ReactNode {
  const { me, pairs } = useOverview();
  const { pendingFor } = useStops();
  const isVisible = usePageVisible();
  const [progress, setProgress] = useState(NOT_STARTED);
  const [attempt, setAttempt] = useState(0);
  const [isOffering, setIsOffering] = useState(false);
  const publisherRef = useRef<Publisher>(null);

  const audience = pairs.filter((pair) => partnerSeesMe(pair) && !pendingFor(pair));
  const isWatched = audience.some((pair) => pair.share?.partner_is_looking);
  const isElsewhere =
    me.sender !== 'this_device' && pairs.some((pair) => pair.share?.my_precision && !pendingFor(pair));
  const sendingTab = useSendingTab(audience.length > 0 && !isElsewhere && isVisible);
  // The server ignores fixes from before a share or its precision changed, so each change starts a new run.
  const run =
    sendingTab === 'this'
      ? [attempt, ...audience.map(({ share }) => `${share?.id}:${share?.my_precision}`).toSorted()].join()
      : null;

  useEffect(() => {
    if (run === null) return undefined;
    let isCurrent = true;
    const update = (change: Partial<Progress>): void => {
      if (isCurrent) setProgress((current) => ({ ...current, ...change }));
    };
    const publisher = createPublisher(async (args) => {
      const reply = await rpc('publish_position', args).catch((error: unknown) => {
        if (hasKey(error, 'not_sender')) void refetchState();
        throw error;
      });
      if (reply.sharing) update({ hasSent: true });
      else void refetchState();
      return reply;
    });
    publisherRef.current = publisher;
    const stopSensor = watchSensor(
      (fix) => {
        update({ ownFix: fix, problem: null });
        publisher.offer(fix);
      },
      (problem) => update({ problem }),
    );
    return () => {
      update(NOT_STARTED);
      isCurrent = false;
      stopSensor();
      publisher.stop();
    };
  }, [run]);

  useEffect(() => publisherRef.current?.setWatched(isWatched), [isWatched]);

  const sending = useMemo<Sending>(
    () => ({
      ...progress,
      problem: isElsewhere ? 'notSender' : sendingTab === 'other' ? 'otherTab' : progress.problem,
      isOffering,
      setIsOffering,
      retry: () => setAttempt((count) => count + 1),
    }),
    [progress, isElsewhere, sendingTab, isOffering],
  );
  return <SendingContext value={sending}>{children}</SendingContext>;
}
