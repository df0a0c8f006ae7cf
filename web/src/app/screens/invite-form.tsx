import { Users } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useTranslations } from 'use-intl';
import { useLocation } from 'wouter';
import { useAction, useDevice } from '../../bindings/use-device.ts';
import { paths } from '../../lib/paths.ts';
import { Button } from '../../ui/button.tsx';
import { Choice } from '../../ui/choice.tsx';
import { Field } from '../../ui/field.tsx';
import { Fold } from '../../ui/fold.tsx';
import { ErrorNotice } from '../../ui/notice.tsx';
import { DEFAULT_TERMS, DirectionField, DurationField } from '../../features/consent/terms-fields.tsx';

const GROUP_SEATS = [2, 3, 4, 5, 6, 7, 8];
const MAX_LABEL_LENGTH = 60;

/** One tap makes a link, for one person or for a group, and leads to it. */
export function InviteForm(): ReactNode {
  const t = useTranslations('invitations');
  const [terms, setTerms] = useState(DEFAULT_TERMS);
  const [label, setLabel] = useState('');
  const [groupSeats, setGroupSeats] = useState(Math.max(...GROUP_SEATS));
  const device = useDevice();
  const [path, navigate] = useLocation();
  const making = useAction((seats: number) => device.invite({ ...terms, seats, label: label.trim() || undefined }));

  function make(seats: number): void {
    const replace = path === paths.newInvitation;
    making.mutate(seats, { onSuccess: (id) => navigate(paths.ownInvitation(id), { replace }) });
  }

  return (
    <>
      <DurationField terms={terms} onChange={setTerms} />
      <Fold summary={terms.direction === 'both' ? t('options') : t('optionsOneWay')}>
        <DirectionField terms={terms} onChange={setTerms} />
        <Choice
          legend={t('groupSeats')}
          options={GROUP_SEATS.map((value) => ({ value, label: String(value) }))}
          value={groupSeats}
          onChange={setGroupSeats}
          compact="digits"
        />
        <Field
          label={t('label')}
          hint={t('labelHint')}
          maxLength={MAX_LABEL_LENGTH}
          autoComplete="off"
          value={label}
          onChange={(event) => setLabel(event.target.value)}
        />
      </Fold>
      <ErrorNotice error={making.error} />
      <Button variant="primary" disabled={making.isPending} onClick={() => make(1)}>
        {t('create')}
      </Button>
      <Button disabled={making.isPending} onClick={() => make(groupSeats)}>
        <Users />
        {t('createForGroup')}
      </Button>
    </>
  );
}
