import { DAY, MINUTE, SECOND } from '@tactful/core';
import { attempt } from '../guest.ts';
import type { Reader } from '../reader.ts';
import type { Notes } from '../storage/notes.ts';

/** `performance.now()` may stand still while the device sleeps, so a shorter leap forward is taken for a sleep. */
const LONGEST_SLEEP = 30 * DAY;
/** Retries look more often than this. A page that has been idle for longer cannot say which events came first. */
const LONGEST_GAP = 10 * MINUTE;

/**
 * Makes a function that looks at the device's clock, and says by how many milliseconds it has been changed in all.
 * An event in the queue is out by as much as that has grown since it was recorded.
 */
export const createClockShift = ({ reader, isRecording, writeNote }: Notes & Reader) => {
  // At the first look these are undefined, and so no comparison below holds.
  let lastUptime: number;
  let lastTime: number;
  let shift: number;

  return (): number => {
    attempt(() => {
      const gap = performance.now() - lastUptime;
      const leap = Date.now() - lastTime - gap;
      // Tabs that see the same leap write the same sum, so it counts once.
      if (isRecording() && gap < LONGEST_GAP && (leap < -SECOND || leap > LONGEST_SLEEP))
        writeNote('reader', { shift: shift + leap });
      lastUptime = performance.now();
      lastTime = Date.now();
    });
    shift = reader().shift ?? 0;
    return shift;
  };
};
