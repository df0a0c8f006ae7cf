import { useMutation } from '@tanstack/react-query';
import { ArrowUpRight, Check, CircleAlert, Copy, Radio } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useTranslations } from 'use-intl';
import { useDevice } from '../../bindings/use-device.ts';
import { paths } from '../../lib/paths.ts';
import { Button, ButtonLink } from '../../ui/button.tsx';
import { Choice } from '../../ui/choice.tsx';
import { Hint, Spoken } from '../../ui/layout.tsx';
import { Section } from '../../ui/section.tsx';
import { APPS, OWNTRACKS_USERNAME, STORE_NAMES, type TrackerApp, trackUrl } from './apps.ts';
import { bold, Fold, Step, Steps, wrappable } from './parts.tsx';
import type { Phone } from './reach.ts';
import { hasArrived, isFault, type Tracker } from './standing.ts';
import styles from './tracker.module.css';
import { useStanding } from './use-standing.ts';

const OPTIONS = (['owntracks', 'traccar'] as const).map((value) => ({ value, label: APPS[value].name }));

/** One setting of the tracker app. Text rather than an input, so that all of it shows and no form saves it. */
function CopyValue({ label, value }: { label: string; value: string }): ReactNode {
  const t = useTranslations('tracker.copy');
  const copy = useMutation({ mutationFn: () => navigator.clipboard.writeText(value), gcTime: 0 });
  return (
    <figure className={styles.copy} aria-label={label}>
      <div>
        <strong>{label}</strong>
        <code translate="no">{wrappable(value)}</code>
      </div>
      <Button variant="quiet" aria-label={t('named', { label })} onClick={() => copy.mutate()}>
        {copy.isSuccess ? <Check /> : <Copy />}
        {t('action')}
      </Button>
      <output>{copy.isSuccess && <Spoken>{t('done')}</Spoken>}</output>
      {copy.isError && <Hint>{t('failed')}</Hint>}
    </figure>
  );
}

/** The last step, which the server answers: what became of the app's latest post. */
function LiveCheck({ tracker }: { tracker: Tracker }): ReactNode {
  const t = useTranslations();
  const { offerTakeover } = useDevice();
  const state = useStanding(tracker);
  const outcome = tracker.last_outcome;
  const [tone, icon] = isFault(outcome) ? ['fault', CircleAlert] : outcome ? ['done', Check] : ['waiting', Radio];
  return (
    <Step icon={icon} tone={tone}>
      <output>
        <strong>{outcome ? t(`tracker.outcome.${outcome}`) : t('tracker.setUp.waiting')}</strong>{' '}
        {isFault(outcome) && t(`tracker.remedy.${outcome}`)}
      </output>
      {state !== 'counts' && <Hint>{t(`tracker.status.${state}`)}</Hint>}
      {state === 'outranked' && <Button onClick={offerTakeover}>{t('sending.sendFromHere')}</Button>}
    </Step>
  );
}

// The labels are the apps' own, in English.
function ByHand({
  app,
  phone,
  url,
  secret,
}: {
  app: TrackerApp;
  phone: Phone;
  url: string;
  secret: string;
}): ReactNode {
  const t = useTranslations('tracker');
  return (
    <Fold title={t('setUp.help')}>
      <Hint>{t(`${app}.byHand`, { phone })}</Hint>
      <CopyValue label={app === 'owntracks' ? 'URL' : 'Server URL'} value={url} />
      {app === 'owntracks' && <CopyValue label="Username / UserID" value={OWNTRACKS_USERNAME} />}
      <CopyValue label={app === 'owntracks' ? 'Password' : 'Device identifier'} value={secret} />
      <Hint>{t('setUp.once')}</Hint>
      {app === 'owntracks' && <Hint>{t('owntracks.more')}</Hint>}
    </Fold>
  );
}

interface Props {
  phone: Phone;
  serverUrl: string;
  tracker: Tracker;
  secret: string;
}

/** How to give a new key to the app, up to its first position. */
export function AppSteps({ phone, serverUrl, tracker, secret }: Props): ReactNode {
  const t = useTranslations();
  const { removeTracker } = useDevice();
  const [app, setApp] = useState<TrackerApp>('owntracks');
  const { name, stores, setUpLink } = APPS[app];
  const url = trackUrl(serverUrl);
  const isDone = hasArrived(tracker.last_outcome);
  return (
    <Section isStep title={t('tracker.setUp.title')}>
      <div className={styles.apps}>
        <Choice compact legend={t('tracker.setUp.which')} options={OPTIONS} value={app} onChange={setApp} />
      </div>
      <Steps isDone={isDone}>
        <Step>
          <p>{t('tracker.setUp.install')}</p>
          {/* In a new tab, because leaving this page loses the key. */}
          <a className={styles.store} href={stores[phone]} target="_blank" rel="noreferrer">
            {STORE_NAMES[phone]}
            <ArrowUpRight />
          </a>
        </Step>
        {app === 'owntracks' && (
          <Step>
            <p>{t.rich('tracker.owntracks.allowLink', { phone, b: bold })}</p>
          </Step>
        )}
        <Step>
          <p>{t('tracker.setUp.link')}</p>
          <a className={isDone ? styles.store : styles.open} href={setUpLink(url, secret)}>
            {t('tracker.setUp.open', { app: name })}
          </a>
        </Step>
        <Step>
          <p>{t.rich('tracker.setUp.allowLocation', { phone, b: bold })}</p>
        </Step>
        <Step>
          <p>{t.rich(`tracker.${app}.start`, { b: bold })}</p>
          {app === 'traccar' && <Hint>{t('tracker.traccar.caveats')}</Hint>}
        </Step>
        <LiveCheck tracker={tracker} />
      </Steps>
      <ByHand app={app} phone={phone} url={url} secret={secret} />
      {isDone ? (
        <ButtonLink variant="primary" href={paths.home}>
          {t('tracker.setUp.done')}
        </ButtonLink>
      ) : (
        <Button onClick={removeTracker}>{t('common.cancel')}</Button>
      )}
    </Section>
  );
}
