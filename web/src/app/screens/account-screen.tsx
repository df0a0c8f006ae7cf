import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { DeleteAccount } from '../../features/account/delete-account.tsx';
import { ExportData } from '../../features/account/export-data.tsx';
import { PasswordForm } from '../../features/account/password-form.tsx';
import { RenameForm } from '../../features/account/rename-form.tsx';
import { useEmail } from '../../features/account/use-email.ts';
import { paths } from '../../lib/paths.ts';
import { HelpLink } from '../../ui/help-link.tsx';
import { Page } from '../../ui/page.tsx';
import { Section } from '../../ui/section.tsx';

export function AccountScreen(): ReactNode {
  const t = useTranslations('account');
  return (
    <Page title={t('title')} subtitle={useEmail()} backTo={paths.home}>
      <Section title={t('nameSection')}>
        <RenameForm />
      </Section>
      <Section title={t('passwordChange.title')} intro={t('passwordChange.intro')}>
        <PasswordForm />
      </Section>
      <ExportData />
      <DeleteAccount />
      <HelpLink />
    </Page>
  );
}
