import { CircleStop, Eraser, Hand, Smartphone } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { Fact, Facts } from '../../ui/facts.tsx';
import { Section } from '../../ui/section.tsx';

export function Meaning(): ReactNode {
  const t = useTranslations('tracker.meaning');
  return (
    <Section title={t('title')}>
      <Facts>
        <Fact icon={Smartphone}>{t('closed')}</Fact>
        <Fact icon={Hand}>{t('noYes')}</Fact>
        <Fact icon={Eraser}>{t('keepsSending')}</Fact>
        <Fact icon={CircleStop}>{t('ends')}</Fact>
      </Facts>
    </Section>
  );
}
