const YEAR_2 = Date.parse('0002-01-01');

/** Go and .NET, and so Gorse and Hugo, write a missing time as the start of the year 1. */
export const unlessZeroTime = (time: number | undefined): number | undefined =>
  time !== undefined && time < YEAR_2 ? undefined : time;
