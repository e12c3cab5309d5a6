import type { Work } from "./work.ts";

/** The student's work, and the steps that can be undone and redone. A history never changes. */
export interface History {
  past: readonly Work[];
  now: Work;
  future: readonly Work[];
  /** The last step was typing, which more typing extends. */
  typing: boolean;
}

const MOST_STEPS = 100;

export function historyOf(work: Work): History {
  return { past: [], now: work, future: [], typing: false };
}

export function record(history: History, work: Work, typing = false): History {
  const keep = history.now.text !== "" && !(typing && history.typing);
  const past = keep ? [...history.past, history.now].slice(-MOST_STEPS) : history.past;
  return { past, now: work, future: [], typing };
}

export function undo(history: History): History {
  const now = history.past.at(-1);
  if (!now) return history;
  return { past: history.past.slice(0, -1), now, future: [history.now, ...history.future], typing: false };
}

export function redo(history: History): History {
  const [now, ...future] = history.future;
  return now ? { past: [...history.past, history.now], now, future, typing: false } : history;
}
