const MOST_GROUPS = 24;

export interface Group {
  readonly name: string;
  readonly posts: number[];
}

/**
 * Groups posts by a cell, whatever its case and spacing. Those with the most of the `compared` posts come first, and
 * the last are pooled.
 */
export function groupPosts(cells: readonly string[], compared: readonly number[]): Group[] {
  const byKey = new Map<string, Group & { weight: number }>();
  const byCell: typeof byKey = new Map();
  const groupOf = (cell: string): Group & { weight: number } => {
    let group = byCell.get(cell);
    if (group) return group;
    const name = cell.normalize().trim().replace(/\s+/g, ' ');
    group = byKey.get(name.toLowerCase()) ?? { name: name || '(blank)', posts: [], weight: 0 };
    byKey.set(name.toLowerCase(), group);
    byCell.set(cell, group);
    return group;
  };
  for (let post = 0; post < cells.length; post++) groupOf(cells[post]).posts.push(post);
  for (const post of compared) groupOf(cells[post]).weight++;

  const groups = [...byKey.values()].sort((a, b) => b.weight - a.weight || (a.name < b.name ? -1 : 1));
  if (groups.length <= MOST_GROUPS + 1) return groups;
  const rest = groups.splice(MOST_GROUPS);
  return [...groups, { name: `(${rest.length} others)`, posts: rest.flatMap((group) => group.posts) }];
}
