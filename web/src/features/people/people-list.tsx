import { ChevronRight } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { Link } from 'wouter';
import { useOverview, usePendingNos } from '../../bindings/use-device.ts';
import type { Pair } from '../../device/schemas.ts';
import { pairState } from '../../device/who-sees.ts';
import { usePartnerName } from '../../i18n/use-partner-name.ts';
import { initial } from '../../lib/initial.ts';
import { paths } from '../../lib/paths.ts';
import { Card } from '../../ui/layout.tsx';
import { Together } from '../../ui/together.tsx';
import styles from './people-list.module.css';

/** Whoever waits for an answer comes first, former pairs last. */
function rank(pair: Pair): number {
  if (pair.proposal?.by_me === false) return 0;
  if (pair.share ?? pair.proposal) return 1;
  return pair.active ? 2 : 3;
}

function Person({ pair }: { pair: Pair }): ReactNode {
  const t = useTranslations('people');
  const pending = usePendingNos().haltOf(pair);
  const name = usePartnerName(pair);
  const state = pair.proposal?.by_me === false ? 'asked' : pairState(pair);
  const answer = state === 'idle' ? pair.last_answer?.outcome : undefined;
  return (
    <Link href={paths.pair(pair.id)} className={styles.person} data-state={state}>
      <span className={styles.avatar} aria-hidden>
        {initial(name)}
      </span>
      <span className={styles.text}>
        <strong>{name}</strong>{' '}
        <span className={styles.state}>{t(pending ? `pending.${pending}` : `state.${answer ?? state}`)}</span>
      </span>
      <ChevronRight />
    </Link>
  );
}

export function PeopleList(): ReactNode {
  const t = useTranslations('people');
  const { pairs } = useOverview();

  if (pairs.length === 0) {
    return (
      <Card>
        <Together />
        <h2>{t('emptyTitle')}</h2>
        <p>{t('empty')}</p>
      </Card>
    );
  }
  return (
    <ul className={styles.list}>
      {pairs
        .toSorted((a, b) => rank(a) - rank(b))
        .map((pair) => (
          <li key={pair.id}>
            <Person pair={pair} />
          </li>
        ))}
    </ul>
  );
}
