// The sentences that lead a report: what moved, where, and why.
import type { Estimate } from '../../shared/model/metrics.ts';
import type { Movement, PostFigures } from '../../shared/report/post-figures.ts';
import { count, percent, periodName, plural, points } from '../../shared/report/wording.ts';
import { type Child, h, isolated, listed } from '../parts/dom.ts';
import { leaning } from '../parts/marks.ts';

const NAMED = 3;

export const range = ({ low, high }: Estimate): string => `${points(low)} to ${points(high)}`;

const quoted = (term: string): Child => ['“', isolated(term), '”'];
const moved = ({ value }: Estimate): string =>
  `${value > 0 ? 'rose' : 'fell'} ${plural(Math.round(Math.abs(value) * 100), 'point')}`;

export function headline({ overall: { current, before, change }, time }: PostFigures): string {
  const when = time ? ` (${periodName(time.current)})` : '';
  if (!before || !change) {
    const [positive, negative] = [current.positive, current.negative].map((posts) => percent(posts / current.posts));
    return `Of ${plural(current.posts, 'post')}${when}, ${positive} are positive and ${negative} negative`;
  }
  if (change.clear) return `Sentiment ${moved(change)}${when}`;
  return `${current.thin || before.thin ? 'Too few posts to call a change' : 'No clear change overall'}${when}`;
}

/** The phrases that clearly pushed the way that the figure went, as in: more “on hold” and less “thanks”. */
export function reasons({ drivers, change, current }: Movement): Child {
  const direction = change?.value ?? current.net.value;
  const named = drivers.filter((driver) => driver.clear && driver.change * direction > 0).slice(0, NAMED);
  const parts = ['more ', 'less '].flatMap((amount): Child[] => {
    const terms = named.filter(({ sign }) => (sign === leaning(direction)) === (amount === 'more '));
    return terms.length > 0 ? [[change && amount, listed(terms.map(({ term }) => quoted(term)))]] : [];
  });
  return parts.length > 0 && [parts[0], parts[1] && [' and ', parts[1]]];
}

function groupSentences({ by, overall }: PostFigures): Child[] {
  if (!by || by.groups.length < 2) return [];
  const name = (group: { name: string }): Child => h('b', {}, isolated(group.name));
  if (!overall.change) {
    const sound = by.groups.filter(({ current }) => !current.thin);
    const [worst, ...rest] = sound.sort((a, b) => a.current.net.value - b.current.net.value);
    const best = rest.at(-1);
    if (!best || best.current.net.low <= worst.current.net.high) return [];
    const figure = ({ current }: Movement): string => ` (${points(current.net.value)})`;
    return [['It is highest for ', name(best), figure(best), ' and lowest for ', name(worst), figure(worst), '.']];
  }
  const movers = by.groups.flatMap(({ change, ...group }) => (change?.clear ? { ...group, change } : []));
  if (by.groups.every(({ current, before }) => current.thin || before?.thin)) {
    return [['No single ', isolated(by.column), ' has enough posts to call a change.']];
  }
  if (movers.length === 0) return [['No single ', isolated(by.column), ' moved by more than chance would explain.']];
  return movers
    .sort((a, b) => Math.abs(b.change.value) * b.current.posts - Math.abs(a.change.value) * a.current.posts)
    .slice(0, NAMED)
    .map((group) => {
      const why = reasons(group);
      return [
        name(group),
        ` ${moved(group.change)} on ${count(group.current.posts)} posts`,
        why && [', with ', why],
        '.',
      ];
    });
}

export function summary(figures: PostFigures): Child[] {
  const { overall, time } = figures;
  const { current, before, change } = overall;
  const why = (!change || change.clear) && reasons(overall);
  const level =
    before && time?.before
      ? `Net sentiment is ${points(current.net.value)}, against ${points(before.net.value)} for ${periodName(time.before)}.`
      : `Net sentiment is ${points(current.net.value)}.`;
  const latest = overall.series.at(-1);
  const isHeldBack = latest && time && latest.start >= time.current.end;
  return [
    level,
    why && [change ? 'Behind the change: ' : 'Behind that figure: ', why, '.'],
    ...groupSentences(figures),
    time && !time.before && 'There are no posts in the period before, so nothing is compared.',
    time?.current.partial && 'The posts cover only part of this period.',
    isHeldBack && `${periodName(latest)} is not compared yet: it has only ${plural(latest.posts, 'post')}.`,
  ].filter(Boolean);
}
