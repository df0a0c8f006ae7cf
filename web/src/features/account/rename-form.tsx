import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { useOverview } from '../../api/overview.ts';
import { useAction } from '../../api/use-action.ts';
import { Button } from '../../ui/button.tsx';
import { Field } from '../../ui/field.tsx';
import { Form } from '../../ui/layout.tsx';
import { ErrorNotice } from '../../ui/notice.tsx';
import { Done } from '../../ui/section.tsx';
import { nameSchema } from './credentials.ts';
import { useFields } from './use-fields.ts';

export function RenameForm(): ReactNode {
  const t = useTranslations('account');
  const fields = useFields(nameSchema, { name: useOverview().me.display_name });
  const save = useAction('set_profile');
  const isSaved = save.isSuccess && save.variables.display_name === fields.props('name').value.trim();

  function submit(): void {
    const values = fields.check();
    if (values) save.mutate({ display_name: values.name });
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
