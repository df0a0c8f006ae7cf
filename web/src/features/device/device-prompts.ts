import { useSyncExternalStore } from 'react';
import { useTranslations } from 'use-intl';
import { isStorageUsable } from '../../lib/storage.ts';
import type { Prompt } from '../../ui/prompt.tsx';
import { isUpdateReady, onUpdateReady, reloadIntoNewest } from './updates.ts';
import { useCanReload } from './use-can-reload.ts';

export function useDevicePrompts(): Prompt[] {
  const t = useTranslations('device');
  const isReady = useSyncExternalStore(onUpdateReady, isUpdateReady);
  const update = { label: t('update'), run: reloadIntoNewest, disabled: !useCanReload() };
  const prompts: Prompt[] = [];
  if (!isStorageUsable)
    prompts.push({ key: 'storage', text: t('storageTitle'), hint: t('storageBlocked'), dismissal: 'visit' });
  if (isReady) prompts.push({ key: 'update', text: t('updateReady'), action: update, dismissal: 'visit' });
  return prompts;
}
