import type { ComponentProps, ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { useAction } from '../../bindings/use-device.ts';
import { Button } from '../../ui/button.tsx';
import { Field } from '../../ui/field.tsx';
import { ErrorNotice } from '../../ui/notice.tsx';
import { Done } from '../../ui/section.tsx';

export function CodeField(props: Omit<ComponentProps<typeof Field>, 'label'>): ReactNode {
  const t = useTranslations('account.code');
  return <Field label={t('label')} hint={t('hint')} inputMode="numeric" autoComplete="one-time-code" {...props} />;
}

export function AskAgain({ ask }: { ask: () => Promise<void> }): ReactNode {
  const t = useTranslations('account.code');
  const asking = useAction(ask);
  return (
    <>
      <Button variant="quiet" disabled={asking.isPending} onClick={() => asking.mutate()}>
        {t('again')}
      </Button>
      {asking.isSuccess && <Done>{t('askedAgain')}</Done>}
      <ErrorNotice error={asking.error} />
    </>
  );
}
