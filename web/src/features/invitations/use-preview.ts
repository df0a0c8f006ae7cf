import type { UseMutationResult } from '@tanstack/react-query';
import { useEffect } from 'react';
import { useAction, useDevice } from '../../bindings/use-device.ts';
import type { Reply } from '../../device/calls.ts';

/**
 * What an invitation proposes, for the code in the link or for one given to `mutate`.
 * Not a query, which would be asked again after the yes, when the invitation is used up.
 */
export function usePreview(linkCode: string): UseMutationResult<Reply<'preview_invitation'>, Error, string> {
  const device = useDevice();
  const preview = useAction((code: string) => device.call('preview_invitation', { code, or_used: true }));
  const { mutate } = preview;
  useEffect(() => {
    if (linkCode) mutate(linkCode);
  }, [linkCode, mutate]);
  return preview;
}
