import { useEffect, useState } from 'react';

/** Whether something has been going on for at least this long. */
export function useIsOverdue(isGoingOn: boolean, patienceMs: number): boolean {
  const [isOverdue, setIsOverdue] = useState(false);
  useEffect(() => {
    if (!isGoingOn) return undefined;
    const timer = setTimeout(() => setIsOverdue(true), patienceMs);
    return () => {
      clearTimeout(timer);
      setIsOverdue(false);
    };
  }, [isGoingOn, patienceMs]);
  return isGoingOn && isOverdue;
}
