// The report on some posts, for a reader who wants the result and not the method.
import type { Movement, PostFigures } from '../../shared/report/post-figures.ts';
import { type Change, type Sentiment, THIN } from '../../shared/report/sentiment.ts';
import { caveats, count, dayName, percent, periodName, plural, points } from '../../shared/report/wording.ts';
import { aside, type Child, card, columns, h, isolated, listed, table } from '../parts/dom.ts';
import { quotation } from '../parts/highlight.ts';
import { bar, largest, leaning, shares, tile, tiles } from '../parts/marks.ts';
import { headline, range, reasons, summary } from './summary.ts';
import { charted, flags, sparkline, trendChart } from './trend.ts';

const tag = (text: string): Child => [' ', h('span', { class: 'tag' }, text)];
const tags = (marked: Parameters<typeof flags>[0]): Child => flags(marked).map(tag);

const netCell = ({ net, posts }: Sentiment): Child => (posts ? [points(net.value), h('small', {}, range(net))] : '–');

/** Only a clear change gets colour and an arrow. */
function changeFigure({ value, clear }: Change): Child {
  if (!clear) return points(value);
  return h('span', { class: `figure ${leaning(value)}` }, value > 0 ? '▲ ' : '▼ ', points(value));
}

function keyFigures({ overall: { current, before, change }, time }: PostFigures): Child {
  const posts = [count(current.posts), tags({ ...current, ...time?.current })];
  return card(
    time ? periodName(time.current) : 'All posts',
    tiles(
      tile('Net sentiment', points(current.net.value), range(current.net)),
      change && tile('Change', changeFigure(change), range(change)),
      tile('Posts', posts, before && [`${count(before.posts)} before`, tags({ ...before, ...time?.before })]),
    ),
    shares(current),
  );
}

function overTime(figures: PostFigures): Child {
  const { time, overall } = figures;
  if (!time || overall.series.length < 2) return undefined;
  const figuresTable = table(overall.series, [
    { title: 'Period', cell: (period) => [periodName(period), tags(period)] },
    { title: 'Posts', class: 'number', cell: ({ posts }) => count(posts) },
    { title: 'Negative', class: 'number wide-only', cell: ({ negative, posts }) => percent(negative / posts) },
    { title: 'Positive', class: 'number wide-only', cell: ({ positive, posts }) => percent(positive / posts) },
    { title: 'Net', class: 'number', cell: netCell },
  ]);
  return card(
    `Net sentiment by ${time.unit}`,
    aside(
      'Hollow points are thin or partial periods, and whiskers are 95% intervals. The shaded periods are compared.',
    ),
    trendChart(charted(figures), time),
    h('details', {}, h('summary', {}, 'The figures'), figuresTable),
  );
}

function byGroup(figures: PostFigures): Child {
  const { by, overall } = figures;
  if (!by) return undefined;
  const hasTrend = overall.series.length > 1;
  const all = by.groups.flatMap(({ series }) => series);
  const sound = all.filter(({ thin }) => !thin).map(({ net }) => net.value);
  const reach = sound.length > all.length / 2 ? largest(sound) || 1 : 1;
  const full = largest(by.groups.map(({ current }) => current.net.value));
  const name = (group: (typeof by.groups)[0]): Child => [
    h('b', {}, isolated(group.name)),
    tags({ thin: group.current.thin || group.before?.thin }),
    (!overall.change || group.change?.clear) && h('small', {}, reasons(group)),
  ];
  return card(
    ['By ', isolated(by.column)],
    table(
      by.groups.filter(({ current, before }) => current.posts || before?.posts),
      [
        { title: isolated(by.column), cell: name },
        hasTrend && {
          title: 'Trend',
          class: 'trend wide-only',
          cell: ({ series }) => sparkline(series, charted(figures), [-reach, reach]),
        },
        !hasTrend && { title: '', class: 'bar', cell: ({ current }) => bar(current.net.value, full) },
        {
          title: 'Posts',
          class: 'number',
          cell: ({ current, before }) => [count(current.posts), before && h('small', {}, `was ${count(before.posts)}`)],
        },
        overall.before && {
          title: 'Before',
          class: 'number wide-only',
          cell: ({ before }) => before && netCell(before),
        },
        { title: overall.before ? 'Now' : 'Net', class: 'number', cell: ({ current }) => netCell(current) },
        overall.before && {
          title: 'Change',
          class: 'number',
          cell: ({ change }) => (change ? [changeFigure(change), h('small', {}, range(change))] : '–'),
        },
      ],
    ),
  );
}

function drivers({ overall: { drivers: all, before } }: PostFigures): Child {
  const full = largest(all.map(({ change }) => change));
  const item = (driver: Movement['drivers'][0]): Child =>
    h(
      'div',
      { class: 'driver' },
      h(
        'div',
        { class: 'driver-head' },
        h('b', {}, isolated(driver.term), !driver.clear && tag('may be chance')),
        bar(driver.change, full, true),
      ),
      aside(
        `A ${driver.sign} phrase,`,
        before && (driver.sign === leaning(driver.change) ? ' used more:' : ' used less:'),
        ` in ${plural(driver.current, 'post')}`,
        before && ` against ${count(driver.before)} before`,
      ),
      quotation(driver.example, 0),
    );
  const side = (sign: number, title: string): Child => {
    const items = all.filter(({ change }) => change * sign > 0).map(item);
    return card(title, items.length > 0 ? items : aside('No phrase stands out.'));
  };
  return columns(
    side(-1, before ? 'What pulled it down' : 'What weighs it down'),
    side(1, before ? 'What lifted it' : 'What lifts it'),
  );
}

function examples({ examples: found, strongScore }: PostFigures): Child {
  const side = (label: 'positive' | 'negative'): Child => {
    const quotes = found[label].map(({ group, time, ...post }) =>
      quotation(post, strongScore, listed([group && isolated(group), time && dayName(time)].filter(Boolean))),
    );
    return card(`Most ${label} posts`, quotes.length > 0 ? quotes : aside(`No post is ${label}.`));
  };
  return columns(side('negative'), side('positive'));
}

function smallPrint(figures: PostFigures): Child {
  const { time, model } = figures;
  return h(
    'footer',
    {},
    aside(
      'Net sentiment is the percentage of posts that are positive less the percentage that are negative, from −100 to +100. ',
      'Ranges are 95% intervals: they allow for chance in the posts, not for mistakes in classifying them. ',
      time && 'A change is marked ▲ or ▼ when chance would not explain it, allowing for the number of groups. ',
      `A thin figure rests on fewer than ${THIN} posts. `,
      time && 'A partial period is one that the posts do not cover from start to end.',
    ),
    time &&
      aside(
        ['Dates are from the column ', isolated(time.column), `, in the time zone ${time.zone}. `],
        'Those that name no zone are taken as written. Weeks start on Monday.',
      ),
    aside(caveats(figures).join(' '), ` Classified by polarlex, model ${model}.`),
  );
}

export function postsView(figures: PostFigures): Child {
  const { posts, time } = figures;
  const eyebrow = `Sentiment report · ${plural(posts, 'post')}${time ? ` · times in ${time.zone}` : ''}`;
  const sentences = summary(figures).map((sentence) => h('li', {}, sentence));
  return [
    h(
      'header',
      {},
      h('p', { class: 'eyebrow' }, eyebrow),
      h('h1', {}, headline(figures)),
      h('ul', { class: 'summary' }, sentences),
    ),
    [keyFigures, overTime, byGroup, drivers, examples, smallPrint].map((section) => section(figures)),
  ];
}
