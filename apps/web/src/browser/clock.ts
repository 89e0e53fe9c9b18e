import { useEffect, useState } from 'react';

const TICK_MS = 10_000;

/** The time, for words such as "just now" that would otherwise stay on the page for ever. */
export function useNow(): number {
  const [now, setNow] = useState(Date.now);
  useEffect(() => {
    const ticking = setInterval(() => setNow(Date.now()), TICK_MS);
    return () => clearInterval(ticking);
  }, []);
  return now;
}
