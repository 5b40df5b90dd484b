// Draws each latency chart from its data-series attribute. Nothing here is parsed as HTML.
const palette = ['#2f6fd0', '#e07b22', '#2a9d62', '#b8449c', '#7a6ad8', '#c43d3d', '#189aa8', '#8a6d3b'];
const percentiles = { 2: 'p50', 10: 'p90', 100: 'p99', 1000: 'p99.9', 10000: 'max' };
const duration = us => us >= 1e6 ? us / 1e6 + ' s' : us >= 1e3 ? us / 1e3 + ' ms' : us + ' µs';

// A contender keeps its colour from chart to chart.
const colours = new Map();
function colourOf(name) {
  if (!colours.has(name)) colours.set(name, palette[colours.size % palette.length]);
  return colours.get(name);
}

for (const box of document.querySelectorAll('.curves')) {
  const chart = echarts.init(box, null, { renderer: 'svg' });
  chart.setOption({
    animation: false,
    grid: { left: 58, right: 20, top: 48, bottom: 28 },
    legend: { top: 0 },
    xAxis: { type: 'log', min: 1, max: 10000, axisLabel: { formatter: oneIn => percentiles[oneIn] ?? '' } },
    yAxis: { type: 'log', axisLabel: { formatter: duration } },
    series: JSON.parse(box.dataset.series).map(({ name, data }) => ({ type: 'line', name, data, color: colourOf(name) })),
  });
  addEventListener('resize', () => chart.resize());
}
