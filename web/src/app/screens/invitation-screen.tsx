import type { UseMutationResult } from '@tanstack/react-query';
import { type ReactNode, useEffect } from 'react';
import { useTranslations } from 'use-intl';
import { Redirect } from 'wouter';
import { useLocationProperty } from 'wouter/use-browser-location';
import { useAction, useDevice } from '../../bindings/use-device.ts';
import type { Reply } from '../../device/calls.ts';
import { AnswerInvitation } from '../../features/consent/answer-invitation.tsx';
import { PasteForm } from '../../features/invitations/paste-form.tsx';
import { paths } from '../../lib/paths.ts';
import { Loading } from '../../ui/notice.tsx';
import { Page } from '../../ui/page.tsx';

/**
 * What an invitation proposes, for the code in the link or for one given to `mutate`.
 * Not a query, which would be asked again after the yes, when the invitation is used up.
 */
function usePreview(linkCode: string): UseMutationResult<Reply<'preview_invitation'>, Error, string> {
  const device = useDevice();
  const preview = useAction((code: string) => device.call('preview_invitation', { code, or_used: true }));
  const { mutate } = preview;
  useEffect(() => {
    if (linkCode) mutate(linkCode);
  }, [linkCode, mutate]);
  return preview;
}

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
