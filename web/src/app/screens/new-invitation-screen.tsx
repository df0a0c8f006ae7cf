import { type ReactNode, useState } from 'react';
import { useTranslations } from 'use-intl';
import { Redirect } from 'wouter';
import { useAction, useDevice, useOverview } from '../../bindings/use-device.ts';
import type { NewInvitation, Terms } from '../../device/schemas.ts';
import { DEFAULT_TERMS, TermsFields } from '../../features/consent/terms-fields.tsx';
import { InvitationCard } from '../../features/invitations/invitation-card.tsx';
import { paths } from '../../lib/paths.ts';
import { Button } from '../../ui/button.tsx';
import { Card } from '../../ui/layout.tsx';
import { ErrorNotice } from '../../ui/notice.tsx';
import { Page } from '../../ui/page.tsx';

/** Shows the invitation while it is open, and then whoever used it. */
function UntilUsed({ invitation }: { invitation: NewInvitation }): ReactNode {
  const { invitations, pairs } = useOverview();
  const [earlierProposalIds] = useState(() => pairs.map((pair) => pair.proposal?.id));
  const isOpen = invitations.some(({ id }) => id === invitation.id);
  // The overview can lag behind its making, and a code that is taken off the screen is lost.
  const [wasOpen, setWasOpen] = useState(false);
  if (isOpen && !wasOpen) setWasOpen(true);

  if (isOpen || !wasOpen) return <InvitationCard invitation={invitation} />;
  const asking = pairs.find(({ proposal }) => proposal?.by_me === false && !earlierProposalIds.includes(proposal.id));
  return <Redirect to={asking ? paths.pair(asking.id) : paths.home} replace />;
}

export function NewInvitationScreen(): ReactNode {
  const t = useTranslations('invitations');
  const [terms, setTerms] = useState(DEFAULT_TERMS);
  const device = useDevice();
  const create = useAction((chosen: Terms) => device.change('create_invitation', chosen));

  return (
    <Page title={t('invite')} backTo={paths.home}>
      {create.data ? (
        <UntilUsed invitation={create.data} />
      ) : (
        <Card>
          <p>{t('inviteIntro')}</p>
          <TermsFields terms={terms} onChange={setTerms} />
          <ErrorNotice error={create.error} />
          <Button variant="primary" disabled={create.isPending} onClick={() => create.mutate(terms)}>
            {t('create')}
          </Button>
        </Card>
      )}
    </Page>
  );
}
