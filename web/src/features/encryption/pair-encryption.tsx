import { Hourglass, Lock, LockOpen } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { useLocation } from 'wouter';
import { useOverview, useSnapshot } from '../../bindings/use-device.ts';
import { useIsUnreached } from '../../bindings/use-is-unreached.ts';
import type { Pair } from '../../device/schemas.ts';
import { usePartnerName } from '../../i18n/use-partner-name.ts';
import { Button, ButtonLink } from '../../ui/button.tsx';
import { Fact, Facts } from '../../ui/facts.tsx';
import { Fold } from '../../ui/fold.tsx';
import { Hint } from '../../ui/layout.tsx';
import styles from './encryption.module.css';
import { useProblems, WHY_UNAVAILABLE } from './use-problems.ts';

const ICONS = { sealed: Lock, readable: LockOpen, waiting: Hourglass, unknown: Hourglass };

/** What stands in the way with this person, and the way on. Nothing while all is well. */
export function EncryptionProblem({ pair }: { pair: Pair }): ReactNode {
  const t = useTranslations('encryption');
  const name = usePartnerName(pair);
  const [path] = useLocation();
  const problem = useProblems().find((found) => found.pair.id === pair.id);
  const isClockInDoubt = useSnapshot(({ looks }) => looks[pair.id]?.reading?.isClockInDoubt);
  const action = problem?.action;
  return (
    <>
      {problem && (
        <div key={problem.key} className={styles.problem} aria-live="polite">
          <strong>{problem.text}</strong>
          <Hint>{problem.hint}</Hint>
          {action && 'run' in action && <Button onClick={action.run}>{action.label}</Button>}
          {action && 'href' in action && action.href !== path && (
            <ButtonLink href={action.href}>{action.label}</ButtonLink>
          )}
        </div>
      )}
      {isClockInDoubt && <Hint>{t('clocksDiffer', { name })}</Hint>}
    </>
  );
}

/** Whether each direction of a share is encrypted, and the safety code. */
export function PairEncryption({ pair }: { pair: Pair }): ReactNode {
  const t = useTranslations('encryption');
  const name = usePartnerName(pair);
  const state = useSnapshot(({ encryption }) => encryption.pairs[pair.id]);
  const isUnreached = useIsUnreached()(pair);
  const { share } = pair;
  if (!share) return null;
  const mine = isUnreached ? 'waiting' : (state?.mine ?? share.my_sending ?? 'unknown');
  const theirs = state?.theirs ?? share.partner_sending ?? 'unknown';
  return (
    <div className={styles.pair}>
      <Facts>
        {share.my_precision && <Fact icon={ICONS[mine]}>{t(`mine.${mine}`, { name })}</Fact>}
        {share.partner_precision && <Fact icon={ICONS[theirs]}>{t(`theirs.${theirs}`, { name })}</Fact>}
      </Facts>
      {state?.safetyCode && (
        <Fold summary={t('code', { name })}>
          <code className={styles.code} translate="no">
            {state.safetyCode.join(' ')}
          </code>
          <Hint>{t('codeExplained')}</Hint>
        </Fold>
      )}
    </div>
  );
}

/** How this device sends, to everyone. */
export function SendingMode(): ReactNode {
  const t = useTranslations('encryption');
  const { mode, isUnavailable } = useSnapshot(({ encryption }) => encryption);
  const isTracked = useOverview().me.tracker?.counts;
  if (mode === 'readable' || isTracked) return <p aria-live="polite">{t('mode.readable')}</p>;
  return (
    <p aria-live="polite">{isUnavailable ? `${t('unavailable.text')}. ${t(WHY_UNAVAILABLE)}` : t('mode.sealed')}</p>
  );
}
