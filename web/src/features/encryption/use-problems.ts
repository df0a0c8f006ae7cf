import { useTranslations } from 'use-intl';
import { useDevice, useOverview, usePendingNos, useSnapshot } from '../../bindings/use-device.ts';
import { useIsUnreached } from '../../bindings/use-is-unreached.ts';
import type { PairEncryption } from '../../device/encryption-status.ts';
import type { Pair } from '../../device/schemas.ts';
import { useNames } from '../../i18n/use-names.ts';
import { paths } from '../../lib/paths.ts';
import type { Prompt } from '../../ui/prompt.tsx';

export const WHY_UNAVAILABLE = isSecureContext ? 'unavailable.notLoaded' : 'unavailable.insecure';

type Kind = NonNullable<PairEncryption['problem']>;

export interface Problem extends Prompt {
  kind: Kind | 'unavailable';
  pair: Pair;
}

/** What stands in the way in each pair, and the way on. Those that one tap settles together have one key. */
export function useProblems(): Problem[] {
  const t = useTranslations('encryption');
  const device = useDevice();
  const who = useNames();
  const isUnreached = useIsUnreached();
  const { haltOf } = usePendingNos();
  const { isUnavailable, pairs: states } = useSnapshot(({ encryption }) => encryption);
  const pairs = useOverview().pairs.filter((pair) => pair.share && !haltOf(pair));

  function trustOwnDevices(): void {
    for (const [pairId, state] of Object.entries(states))
      if (state?.problem === 'newOwnDevice') device.trustKeys(pairId, state.newKeys);
  }

  function actionFor(kind: Kind, pairId: string, { newKeys }: PairEncryption): Prompt['action'] {
    if (kind === 'waitingForPartner' || kind === 'waitingForTrust') return undefined;
    const label = t(`action.${kind}`);
    if (kind === 'refused' || kind === 'partnerCannotSeal') return { label, href: paths.encryption };
    const runs = {
      needsKey: () => device.addThisDevice(),
      tooManyDevices: () => device.addThisDevice(pairId),
      newDevice: () => device.trustKeys(pairId, newKeys),
      partnerReadable: () => device.acceptReadable(pairId),
      newOwnDevice: trustOwnDevices,
    };
    return { label, run: runs[kind] };
  }

  function unavailableIn(pair: Pair): Problem | [] {
    if (!isUnreached(pair) && pair.share?.partner_sending !== 'sealed' && !pair.share?.sealed_meeting) return [];
    const hint = t(WHY_UNAVAILABLE);
    const action = { label: t('action.partnerCannotSeal'), href: paths.encryption };
    return {
      kind: 'unavailable',
      pair,
      key: 'unavailable',
      text: t('unavailable.text'),
      hint,
      action,
      dismissal: 'visit',
    };
  }

  return pairs.flatMap((pair): Problem | [] => {
    if (isUnavailable) return unavailableIn(pair);
    const state = states[pair.id];
    if (!state?.problem) return [];
    const [kind, name] = [state.problem, who([pair]).names];
    const isShared = kind === 'needsKey' || kind === 'newOwnDevice';
    return {
      kind,
      pair,
      key: isShared ? kind : [kind, pair.id, ...state.newKeys.map((key) => key.public_key)].join(' '),
      text: t(`problem.${kind}`, { name }),
      hint: t(`help.${kind}`, { name }),
      action: actionFor(kind, pair.id, state),
      dismissal: 'visit',
    };
  });
}
