import { type ReactNode, useState } from 'react';
import { useTranslations } from 'use-intl';
import { useConfig } from '../../bindings/use-device.ts';
import { publicServerUrl } from '../../device/config.ts';
import { Choice } from '../../ui/choice.tsx';
import { Hint } from '../../ui/layout.tsx';
import { Section } from '../../ui/section.tsx';
import { APP_NAMES, OWNTRACKS_USERNAME, ownTracksLink, traccarLink, type TrackerApp, trackUrl } from './apps.ts';
import { CopyValue } from './copy-value.tsx';
import styles from './tracker.module.css';

interface Props {
  url: string;
  secret: string;
}

// The labels are the apps' own, in English.
function OwnTracksSteps({ url, secret }: Props): ReactNode {
  const t = useTranslations('tracker.owntracks');
  return (
    <>
      <li>{t('allowLink')}</li>
      <li>
        <p>{t('link')}</p>
        <a className={styles.open} href={ownTracksLink(url, secret)}>
          {t('open')}
        </a>
      </li>
      <li>
        <p>{t('byHand')}</p>
        <CopyValue label="URL" value={url} />
        <CopyValue label="Username / UserID" value={OWNTRACKS_USERNAME} />
        <CopyValue label="Password" value={secret} />
      </li>
      <li>{t('start')}</li>
    </>
  );
}

function TraccarSteps({ url, secret }: Props): ReactNode {
  const t = useTranslations('tracker.traccar');
  return (
    <>
      <li>
        <p>{t('link')}</p>
        <a className={styles.open} href={traccarLink(url, secret)}>
          {t('open')}
        </a>
      </li>
      <li>
        <p>{t('byHand')}</p>
        <CopyValue label="Server URL" value={url} />
        <CopyValue label="Device identifier" value={secret} />
      </li>
      <li>
        <p>{t('start')}</p>
        <Hint>{t('noSos')}</Hint>
        <Hint>{t('remoteStart')}</Hint>
      </li>
    </>
  );
}

/** How to give a new key to the app. */
export function AppSteps({ secret }: { secret: string }): ReactNode {
  const config = useConfig();
  const t = useTranslations('tracker.setUp');
  const [app, setApp] = useState<TrackerApp>('owntracks');
  const Steps = app === 'owntracks' ? OwnTracksSteps : TraccarSteps;
  const options = (['owntracks', 'traccar'] as const).map((value) => ({ value, label: APP_NAMES[value] }));
  return (
    <Section isStep title={t('title')} intro={t('once')}>
      <Choice legend={t('which')} options={options} value={app} onChange={setApp} />
      <ol className={styles.steps}>
        <li>{t('install', { app: APP_NAMES[app] })}</li>
        <Steps url={trackUrl(publicServerUrl(config, location.origin))} secret={secret} />
      </ol>
    </Section>
  );
}
