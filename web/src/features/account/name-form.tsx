import { useIsMutating } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { useAction } from '../../api/use-action.ts';
import { Button } from '../../ui/button.tsx';
import { Field } from '../../ui/field.tsx';
import { Card, Form } from '../../ui/layout.tsx';
import { ErrorNotice, Loading } from '../../ui/notice.tsx';
import { Page } from '../../ui/page.tsx';
import { SIGN_UP_KEY } from './auth.ts';
import { nameSchema } from './credentials.ts';
import { useFields } from './use-fields.ts';

/** For an account without a name: its sign-up was interrupted, or the name was refused. */
export function NameForm(): ReactNode {
  const t = useTranslations('account');
  const fields = useFields(nameSchema, { name: '' });
  const save = useAction('set_profile');
  const signUpIsSavingName = useIsMutating({ mutationKey: SIGN_UP_KEY }) > 0;

  function submit(): void {
    const values = fields.check();
    if (values) save.mutate({ display_name: values.name });
  }

  if (signUpIsSavingName) return <Loading />;
  return (
    <Page title={t('nameTitle')}>
      <Card>
        <Form onSubmit={submit}>
          <Field label={t('name')} hint={t('nameHint')} autoComplete="given-name" {...fields.props('name')} />
          <ErrorNotice error={save.error} />
          <Button variant="primary" type="submit" disabled={save.isPending}>
            {t('saveName')}
          </Button>
        </Form>
      </Card>
    </Page>
  );
}
