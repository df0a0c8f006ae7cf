import { type ReactNode, useState } from 'react';
import { useTranslations } from 'use-intl';
import { useAction, useDevice, useOverview } from '../../bindings/use-device.ts';
import { AnswerIntroduction } from '../../features/consent/answer-introduction.tsx';
import { DEFAULT_TERMS, DurationField } from '../../features/consent/terms-fields.tsx';
import { canBeIntroduced } from '../../features/introductions/introducible.ts';
import { useNames } from '../../i18n/use-names.ts';
import { paths } from '../../lib/paths.ts';
import { Button, ButtonLink } from '../../ui/button.tsx';
import { Card, Hint } from '../../ui/layout.tsx';
import { ErrorNotice } from '../../ui/notice.tsx';
import { Page } from '../../ui/page.tsx';
import { Done } from '../../ui/section.tsx';
import { TickList } from '../../ui/tick.tsx';

const MAX_PEOPLE = 8;

function IntroduceForm(): ReactNode {
  const t = useTranslations();
  const who = useNames();
  const device = useDevice();
  const pairs = useOverview().pairs.filter(canBeIntroduced);
  const [ticked, setTicked] = useState<string[]>([]);
  const [terms, setTerms] = useState(DEFAULT_TERMS);
  const chosen = pairs.filter(({ id }) => ticked.includes(id));
  const { duration_s, lasting } = terms;
  const introducing = useAction(() =>
    device.change('introduce', { pair_ids: chosen.map(({ id }) => id), duration_s, lasting }),
  );

  if (introducing.isSuccess) {
    return (
      <Card>
        <Done>{t('introductions.done', { names: who(chosen).names })}</Done>
        <ButtonLink href={paths.home}>{t('common.home')}</ButtonLink>
      </Card>
    );
  }
  return (
    <Card>
      <p>{t('introductions.whom', { max: MAX_PEOPLE })}</p>
      <TickList
        label={t('common.home')}
        allLabel={pairs.length <= MAX_PEOPLE ? t('introductions.everyone') : undefined}
        options={pairs.map((pair) => ({
          id: pair.id,
          name: who([pair]).names,
          note: pair.partner.guest && t('invitations.guest'),
        }))}
        ticked={ticked}
        onChange={setTicked}
      />
      <DurationField terms={terms} onChange={setTerms} />
      <Hint>{t('introductions.theyChoose')}</Hint>
      <ErrorNotice error={introducing.error} />
      <Button
        variant="primary"
        disabled={introducing.isPending || chosen.length < 2 || chosen.length > MAX_PEOPLE}
        onClick={() => introducing.mutate()}
      >
        {t('introductions.submit')}
      </Button>
    </Card>
  );
}

export function IntroduceScreen(): ReactNode {
  const t = useTranslations('introductions');
  return (
    <Page title={t('introduce')} backTo={paths.home}>
      <IntroduceForm />
    </Page>
  );
}

export function IntroductionScreen({ introductionId }: { introductionId: string }): ReactNode {
  const t = useTranslations('introductions');
  const introduction = useOverview().introductions.find(({ id }) => id === introductionId);
  return (
    <Page title={t('title')} backTo={paths.home}>
      {introduction ? (
        <AnswerIntroduction key={introductionId} introduction={introduction} />
      ) : (
        <Card>
          <p>{t('over')}</p>
        </Card>
      )}
    </Page>
  );
}
