import { LifeBuoy } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { useLocationProperty } from 'wouter/use-browser-location';
import { paths } from '../lib/paths.ts';
import { ButtonLink } from './button.tsx';

/** Tells the help page where it was opened from, so that its Back loses no invitation. */
export function HelpLink(): ReactNode {
  const t = useTranslations('help');
  const backTo = useLocationProperty(() => location.pathname + location.hash);
  return (
    <ButtonLink variant="quiet" href={paths.help} state={{ backTo }}>
      <LifeBuoy />
      {t('title')}
    </ButtonLink>
  );
}
