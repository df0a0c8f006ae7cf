import { useMutation, type UseMutationResult } from '@tanstack/react-query';
import { useEffect } from 'react';
import type { Reply } from '../../api/functions.ts';
import { rpc } from '../../api/rpc.ts';

/**
 * What an invitation proposes, for the code in the link or for one given to `mutate`.
 * Not a query, which would be asked again after the yes, when the invitation is used up.
 */
export function usePreview(linkCode: string): UseMutationResult<Reply<'preview_invitation'>, Error, string> {
  const preview = useMutation({
    mutationFn: (code: string) => rpc('preview_invitation', { code }),
  });
  const { mutate } = preview;
  useEffect(() => {
    if (linkCode) mutate(linkCode);
  }, [linkCode, mutate]);
  return preview;
}
