import { Menu, Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { Link } from 'wouter';
import { useOverview } from '../../bindings/use-device.ts';
import { usePerson } from '../../bindings/use-person.ts';
import type { Pair } from '../../device/schemas.ts';
import { CheckInLink } from '../../features/check-ins/check-in-link.tsx';
import { useSight } from '../../features/map/use-look.ts';
import { Glance } from '../../features/map/whereabouts.tsx';
import { inListOrder, useStanding } from '../../features/people/standing.ts';
import { paths } from '../../lib/paths.ts';
import { Face } from '../../ui/face.tsx';
import { SignalBubble } from '../../ui/signal-bubble.tsx';
import styles from './home.module.css';

/** With this many faces a phone has no room for Invite beside them. It is under More too. */
const FACES_ON_A_PHONE = 3;

/** A person's face, drawn as their marker is. Where no map looks, it tells only whether one would. */
export function PersonFace({ pair }: { pair: Pair }): ReactNode {
  const { name, colour } = usePerson(pair);
  const { isDrawn } = useStanding(pair);
  const { state, position, isStale } = useSight(pair.id);
  const isAbsent = !isDrawn || (!position && state !== 'off' && state !== 'opening');
  return <Face name={name} colour={colour} state={isAbsent ? 'absent' : isStale ? 'stale' : 'live'} />;
}

function PersonLink({ pair }: { pair: Pair }): ReactNode {
  const { name } = usePerson(pair);
  const { isDrawn, word } = useStanding(pair);
  return (
    <Link href={paths.pair(pair.id)}>
      <PersonFace pair={pair} />
      <strong>{name}</strong>{' '}
      <small>
        <SignalBubble pair={pair}>{isDrawn ? <Glance pair={pair} /> : word}</SignalBubble>
      </small>
    </Link>
  );
}

/** The sheet at rest. */
export function Faces({ onMore }: { onMore: () => void }): ReactNode {
  const t = useTranslations();
  const pairs = useOverview().pairs.filter(({ active }) => active);
  return (
    <div className={styles.faces} data-drags-sheet>
      <ul aria-label={t('common.home')} data-drags-sheet>
        {inListOrder(pairs).map((pair) => (
          <li key={pair.id}>
            <PersonLink pair={pair} />
          </li>
        ))}
        {pairs.length < FACES_ON_A_PHONE && (
          <li>
            <Link href={paths.newInvitation}>
              <Plus />
              <strong>{t('people.invite')}</strong>
            </Link>
          </li>
        )}
      </ul>
      <CheckInLink isFace />
      <button type="button" onClick={onMore}>
        <Menu />
        <strong>{t('people.more')}</strong>
      </button>
    </div>
  );
}
