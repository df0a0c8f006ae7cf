import { type ReactNode, useEffect, useState } from 'react';
import { useTranslations } from 'use-intl';
import { isTemporary } from '../api/api-error.ts';
import { useIsOffline } from '../api/connection.ts';
import { LastResortStop } from '../features/device/last-resort-stop.tsx';
import { ReloadButtons } from '../features/device/reload-buttons.tsx';
import { UnconfirmedStops } from '../features/exposure/unconfirmed-stops.tsx';
import { Hint } from '../ui/layout.tsx';
import { NameMark } from '../ui/name-mark.tsx';
import { ErrorNotice, Loading } from '../ui/notice.tsx';
import { Page } from '../ui/page.tsx';

/** On a weak signal a request hangs rather than fails, and Stop must not wait for that. */
const PATIENCE_MS = 5000;

interface Props {
  personId: string | undefined;
  hasFailed: boolean;
  error?: Error | null;
}

/** Stands in for the app until the server first answers. It knows nothing of what is shared, and says so. */
export function Waiting({ personId, hasFailed, error }: Props): ReactNode {
  const t = useTranslations('device');
  const isOffline = useIsOffline();
  const [isOverdue, setIsOverdue] = useState(false);
  // Stays through the next tries, so that the button does not come and go.
  if (hasFailed && !isOverdue) setIsOverdue(true);

  useEffect(() => {
    const timer = setTimeout(() => setIsOverdue(true), PATIENCE_MS);
    return () => clearTimeout(timer);
  }, []);

  return (
    <>
      <header aria-live="polite">
        <UnconfirmedStops personId={personId} />
      </header>
      {isOverdue ? (
        <Page>
          <NameMark />
          <h1 aria-live="polite">{t(isOffline ? 'offlineTitle' : 'noAnswerTitle')}</h1>
          {error && !isTemporary(error) && <ErrorNotice error={error} />}
          {personId && <p>{t('unknownState')}</p>}
          <Hint>{t('keepsTrying')}</Hint>
          {personId && <LastResortStop personId={personId} />}
          {!isOffline && <ReloadButtons />}
        </Page>
      ) : (
        <Page>
          <Loading />
        </Page>
      )}
    </>
  );
}
