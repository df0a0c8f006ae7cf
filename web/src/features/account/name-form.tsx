import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { useAction, useDevice, useSnapshot } from '../../bindings/use-device.ts';
import { Button } from '../../ui/button.tsx';
import { Field } from '../../ui/field.tsx';
import { Card, Form } from '../../ui/layout.tsx';
import { ErrorNotice } from '../../ui/notice.tsx';
import { Page } from '../../ui/page.tsx';
import { nameSchema } from './credentials.ts';
import { keepName, keptName } from './kept-sign-up.ts';
import { useFields } from './use-fields.ts';

/** For an account without a name: its sign-up was interrupted, or the name was refused. */
export function NameForm(): ReactNode {
  const t = useTranslations('account');
  const device = useDevice();
  const email = useSnapshot((snapshot) => snapshot.signIn?.email ?? '');
  const fields = useFields('firstName', nameSchema, { name: keptName(email) });
  const save = useAction(async (name: string) => {
    await device.change('set_profile', { display_name: name });
    keepName(email, null);
  });

  function submit(): void {
    const values = fields.check();
    if (values) save.mutate(values.name);
  }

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
