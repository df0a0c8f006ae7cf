import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { useDevice, useOverview } from '../../bindings/use-device.ts';
import { useMomentText } from '../../i18n/use-moment-text.ts';
import { Button } from '../../ui/button.tsx';
import { Hint } from '../../ui/layout.tsx';
import { Section } from '../../ui/section.tsx';
import styles from './invitations.module.css';

/** Shows nothing when there are none, unless `whenNone` gives words for that. */
export function OpenInvitations({ whenNone }: { whenNone?: string }): ReactNode {
  const t = useTranslations();
  const momentText = useMomentText();
  const { invitations } = useOverview();
  const device = useDevice();

  if (invitations.length === 0)
    return (
      whenNone && (
        <Section title={t('invitations.open')}>
          <p>{whenNone}</p>
        </Section>
      )
    );
  return (
    <Section title={t('invitations.open')}>
      <ul className={styles.open}>
        {invitations.map(({ id, expires_at }) => (
          <li key={id}>
            <Hint>
              {t('invitations.openUntil', {
                end: momentText(expires_at),
              })}
            </Hint>
            <Button variant="quiet" aria-label={t('invitations.cancel')} onClick={() => device.cancelInvitation(id)}>
              {t('common.cancel')}
            </Button>
          </li>
        ))}
      </ul>
    </Section>
  );
}
