import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { useAction, useDevice, useOverview } from '../../bindings/use-device.ts';
import { Button } from '../../ui/button.tsx';
import { Field } from '../../ui/field.tsx';
import { Form } from '../../ui/layout.tsx';
import { ErrorNotice } from '../../ui/notice.tsx';
import { Done } from '../../ui/section.tsx';
import { nameSchema } from './credentials.ts';
import { useFields } from './use-fields.ts';

export function RenameForm(): ReactNode {
  const t = useTranslations('account');
  const fields = useFields('name', nameSchema, { name: useOverview().me.display_name });
  const device = useDevice();
  const save = useAction((name: string) => device.change('set_profile', { display_name: name }));
  const isSaved = save.isSuccess && save.variables === fields.values.name.trim();

  function submit(): void {
    const values = fields.check();
    if (values) save.mutate(values.name);
  }

  return (
    <Form onSubmit={submit}>
      <Field label={t('name')} hint={t('nameShown')} autoComplete="given-name" {...fields.props('name')} />
      <ErrorNotice error={save.error} />
      <Button type="submit" disabled={save.isPending}>
        {t('saveName')}
      </Button>
      {isSaved && <Done>{t('nameSaved')}</Done>}
    </Form>
  );
}
