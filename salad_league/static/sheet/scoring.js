// From counts to points, as games/engine/scoring.py does it, for hands the server has not seen.

export const sum = (numbers) => numbers.reduce((total, number) => total + (number || 0), 0);

export const addUp = (players, rows) => players.map((_, seat) => sum(rows.map((row) => row[seat])));

/** A hand that was written as points or as a revoke, or not at all, has none. */
export const countsOf = (writing) => (writing && writing.counts) || {};

/** Whether two writings, either of which may be missing, say the same in whatever order. */
export function isSame(one, other) {
  const spelt = (writing) =>
    JSON.stringify(writing && writing.counts ? Object.entries(writing.counts).sort() : writing || null);
  return spelt(one) === spelt(other);
}

/** The seat that swept the category, or -1. */
export const sweeper = (stake, taken) => (stake.sweep === null ? -1 : taken.indexOf(stake.items));

export function stakePoints(stake, taken) {
  const swept = sweeper(stake, taken);
  if (swept >= 0) return taken.map((_, seat) => (seat === swept ? 0 : stake.sweep));
  return taken.map((count) => count * stake.value);
}

export function handPoints(players, hand, counts) {
  return addUp(players, hand.stakes.map((stake) => stakePoints(stake, counts[stake.key] || [])));
}

/** Lowest first; equal totals share a place. */
export const placeOf = (total, totals) => 1 + totals.filter((other) => other < total).length;
