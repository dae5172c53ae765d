/**
 * The items of highest value, best first, without sorting the rest. Of equals, the earlier wins. Items with one `key`
 * are copies of each other, and only the first counts.
 */
export function top<T>(items: Iterable<T>, count: number, worth: (item: T) => number, key?: (item: T) => string): T[] {
  const best: { item: T; value: number }[] = [];
  for (const item of items) {
    const value = worth(item);
    if (best.length === count && value <= best[count - 1].value) continue;
    if (key && best.some((kept) => key(kept.item) === key(item))) continue;
    best.splice(best.findLastIndex((kept) => kept.value >= value) + 1, 0, { item, value });
    if (best.length > count) best.pop();
  }
  return best.map(({ item }) => item);
}
