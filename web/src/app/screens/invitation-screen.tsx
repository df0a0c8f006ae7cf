import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { Redirect } from 'wouter';
import { useLocationProperty } from 'wouter/use-browser-location';
import { AnswerInvitation } from '../../features/consent/answer-invitation.tsx';
import { PasteForm } from '../../features/invitations/paste-form.tsx';
import { usePreview } from '../../features/invitations/use-preview.ts';
import { paths } from '../../lib/paths.ts';
import { Loading } from '../../ui/notice.tsx';
import { Page } from '../../ui/page.tsx';

function Invitation({ linkCode }: { linkCode: string }): ReactNode {
  const preview = usePreview(linkCode);
  // My own used link leads to where things stand with that person.
  if (preview.data?.used) return <Redirect to={paths.pair(preview.data.pair_id ?? '')} replace />;
  if (preview.isSuccess) return <AnswerInvitation code={preview.variables} preview={preview.data} />;
  const isOpeningLink = linkCode !== '' && (preview.isIdle || (preview.isPending && preview.variables === linkCode));
  if (isOpeningLink) return <Loading />;
  return <PasteForm initialText={linkCode} busy={preview.isPending} error={preview.error} onSubmit={preview.mutate} />;
}

export function InvitationScreen(): ReactNode {
  const t = useTranslations('invitations');
  const linkCode = useLocationProperty(() => location.hash.slice(1));
  return (
    <Page title={t('title')} backTo={paths.home}>
      <Invitation key={linkCode} linkCode={linkCode} />
    </Page>
  );
}
