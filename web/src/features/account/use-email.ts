import { useQuery } from '@tanstack/react-query';
import { myEmail } from './own-account.ts';

export function useEmail(): string | undefined {
  return useQuery({ queryKey: ['email'], queryFn: myEmail }).data;
}
