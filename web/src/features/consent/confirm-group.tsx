import { type ReactNode, useState } from 'react';
import { useTranslations } from 'use-intl';
import { useDevice } from '../../bindings/use-device.ts';
import type { Acceptance } from '../../device/consent.ts';
import type { Precision, Terms } from '../../device/schemas.ts';
import { useNames } from '../../i18n/use-names.ts';
import { useTermsText } from '../../i18n/use-terms-text.ts';
import { useIsNew } from '../../lib/use-is-new.ts';
import { Button } from '../../ui/button.tsx';
import { Hint } from '../../ui/layout.tsx';
import { Tick, TickList } from '../../ui/tick.tsx';
import { spacedCode } from './match-code.tsx';
import { Question } from './question.tsx';
import type { Arrival } from './arrivals.ts';

interface Props {
  arrivals: [Arrival, ...Arrival[]];
  /** The first of them came while this screen was open. */
  hasJustCome: boolean;
  busy: boolean;
  error: Error | null;
  onYes: (acceptances: Acceptance[], introduceOn?: Terms) => void;
}

/** One question about everyone who came by a group link. Whoever is not ticked goes on waiting. */
export function ConfirmGroup({ arrivals, hasJustCome, busy, error, onYes }: Props): ReactNode {
  const t = useTranslations();
  const device = useDevice();
  const who = useNames();
  const termsText = useTermsText();
  const [unticked, setUnticked] = useState<string[]>([]);
  const [wantsIntroducing, setWantsIntroducing] = useState(true);
  const isNew = useIsNew(arrivals.map(({ proposal }) => proposal.id).join(), hasJustCome);
  const ticked = arrivals.filter(({ id }) => !unticked.includes(id));
  // Someone whose program does not know lasting terms has said yes to less than the link offered.
  const { proposal: terms } = arrivals.find(({ proposal }) => proposal.lasting) ?? arrivals[0];
  const canIntroduce = terms.direction === 'both' && ticked.length > 1;

  function sayYes(precision: Precision | null): void {
    onYes(
      ticked.map(({ id, proposal }) => ({ pairId: id, proposal, precision })),
      canIntroduce && wantsIntroducing ? terms : undefined,
    );
  }

  const options = arrivals.map((pair) => {
    const { id, partner, proposal, match_code, has_shared } = pair;
    const name = who([pair]).names;
    const notes = [
      partner.guest && t('invitations.guest'),
      `${t('consent.matchCode')} ${spacedCode(match_code)}`,
      proposal.lasting !== terms.lasting && termsText(proposal),
    ];
    const action = !has_shared && (
      <Button
        variant="quiet"
        aria-label={`${t('consent.notWhoIInvited')}: ${name}`}
        disabled={isNew}
        onClick={() => device.forget(id, true)}
      >
        {t('consent.notWhoIInvited')}
      </Button>
    );
    return { id, name, note: notes.filter(Boolean).join(' · '), action };
  });

  return (
    <Question
      name={t('introductions.eachOfThem')}
      terms={terms}
      usual={arrivals.some(({ last_share }) => last_share?.my_precision === 'approximate') ? 'approximate' : null}
      startsNow
      isBelow={hasJustCome}
      title={t('invitations.confirmGroup', { direction: terms.direction, term: termsText(terms) })}
      fields={
        <>
          <TickList
            label={t('invitations.whoCame')}
            options={options}
            ticked={ticked.map(({ id }) => id)}
            onChange={(ids) => setUnticked(arrivals.map(({ id }) => id).filter((id) => !ids.includes(id)))}
          />
          <Hint>{t('introductions.compareCodes')}</Hint>
        </>
      }
      busy={busy || isNew || ticked.length === 0}
      error={error}
      onYes={sayYes}
      onNo={() => arrivals.forEach(({ id, proposal }) => device.decline(id, proposal.id))}
    >
      {canIntroduce && (
        <Tick isTicked={wantsIntroducing} onChange={setWantsIntroducing}>
          {t('introductions.alsoIntroduce')} <small>{t('introductions.theyChoose')}</small>
        </Tick>
      )}
    </Question>
  );
}
