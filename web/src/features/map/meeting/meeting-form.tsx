import { LocateFixed, Trash2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useTranslations } from 'use-intl';
import { ApiError } from '../../../api/api-error.ts';
import type { Pair } from '../../../api/schemas.ts';
import { useAction } from '../../../api/use-action.ts';
import { usePartnerName } from '../../../i18n/use-partner-name.ts';
import { type Fix, longitudeNear } from '../../../lib/geo.ts';
import { Button } from '../../../ui/button.tsx';
import { Field } from '../../../ui/field.tsx';
import { Form, Hint, Row } from '../../../ui/layout.tsx';
import { ErrorNotice } from '../../../ui/notice.tsx';
import { useWayText } from '../place-row.tsx';
import styles from './meeting.module.css';
import type { Placing } from './use-placing.ts';

interface Props {
  pair: Pair;
  placing: Placing;
  own: Fix | null;
}

export function MeetingForm({ pair, placing: { draft, setDraft, noteRef }, own }: Props): ReactNode {
  const t = useTranslations('map.meeting');
  const common = useTranslations('common');
  const name = usePartnerName(pair);
  const current = pair.share?.meeting_point;
  const [note, setNote] = useState(current?.note ?? '');
  const save = useAction('set_meeting_point');
  const clear = useAction('clear_meeting_point');
  const point = draft?.point ?? null;
  const way = useWayText(own, point && { ...point, accuracy_m: null });
  const isHidingSpot = pair.share?.my_precision !== 'exact';
  // The middle of the view gives away where I am, so someone who hides their spot has to choose one.
  const maySave = point !== null && (draft?.isChosen === true || !isHidingSpot) && !save.isPending;
  const isBadNote = save.error instanceof ApiError && save.error.hint === 'note';
  const close = (): void => setDraft(null);

  function submit(): void {
    if (!maySave) return;
    save.mutate({ pair_id: pair.id, lat: point.lat, lon: longitudeNear(point.lon, 0), note }, { onSuccess: close });
  }

  return (
    <Form onSubmit={submit}>
      <div className={styles.heading}>
        <h2>{t('title')}</h2>
        <p aria-live="polite">{way?.distance}</p>
      </div>
      <Hint>
        {t('how')} {isHidingSpot && <strong>{t('isExact', { name })}</strong>}
      </Hint>
      <Field
        ref={noteRef}
        label={t('note')}
        problem={isBadNote ? t('badNote') : undefined}
        value={note}
        autoComplete="off"
        enterKeyHint="done"
        onChange={(event) => setNote(event.target.value)}
      />
      <ErrorNotice error={(isBadNote ? null : save.error) ?? clear.error} />
      <Row>
        <Button onClick={close}>{common('cancel')}</Button>
        <Button type="submit" variant="primary" disabled={!maySave}>
          {t('save')}
        </Button>
      </Row>
      <Row>
        {own && !isHidingSpot && (
          <Button variant="quiet" onClick={() => setDraft({ point: own, isChosen: true })}>
            <LocateFixed />
            {t('here')}
          </Button>
        )}
        {current && (
          <Button
            variant="quiet"
            disabled={clear.isPending}
            onClick={() => clear.mutate({ pair_id: pair.id }, { onSuccess: close })}
          >
            <Trash2 />
            {t('clear')}
          </Button>
        )}
      </Row>
    </Form>
  );
}
