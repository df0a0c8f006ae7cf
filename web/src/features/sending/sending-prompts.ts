import { useTranslations } from 'use-intl';
import { useDevice, useOverview, useSnapshot } from '../../bindings/use-device.ts';
import type { Prompt } from '../../ui/prompt.tsx';

const ROLES = { none: 'vacant', other_device: 'otherDevice', this_device: 'notAgreedHere' } as const;

/** Why no position goes out from here although someone may see it, and what to do. */
export function useSendingPrompts(): Prompt[] {
  const t = useTranslations();
  const problem = useSnapshot(({ sending }) => sending.problem);
  const role = ROLES[useOverview().me.sender ?? 'none'];
  const { retrySensor, offerTakeover } = useDevice();
  if (!problem) return [];
  if (problem === 'otherTab') return [{ key: problem, text: t('sending.otherTab'), dismissal: 'visit' }];
  const key = problem === 'notSender' ? role : problem;
  const retry = problem === 'insecure' ? undefined : { label: t('common.tryAgain'), run: retrySensor };
  return [
    {
      key,
      text: t(`sending.problem.${key}`),
      hint: t(`sending.help.${key}`),
      action: problem === 'notSender' ? { label: t('sending.sendFromHere'), run: offerTakeover } : retry,
      // A second device is not meant to send, and need not hear that at every visit.
      dismissal: key === 'otherDevice' ? 'device' : 'visit',
    },
  ];
}
