// Draws each chart from its data-chart attribute. Nothing here is parsed as HTML.
for (const box of document.querySelectorAll('.curves')) {
  const { axis, unit, measured, estimated, answer, target } = JSON.parse(box.dataset.chart);
  const ends = [measured[0][0], measured.at(-1)[0]];
  const series = [
    { type: 'line', name: 'measured', data: measured, color: '#2f6fd0', symbol: 'circle', symbolSize: 7 },
    { type: 'line', name: 'estimated', data: estimated, color: '#8a93a3', symbol: 'none', lineStyle: { type: 'dashed' } },
    { type: 'scatter', name: 'advised', data: [answer], color: '#2a9d62', symbol: 'diamond', symbolSize: 18, z: 5 },
  ];
  if (target) {
    series.push({ type: 'line', name: 'target', data: ends.map(x => [x, target]), color: '#c43d3d', symbol: 'none', lineStyle: { width: 1 } });
  }
  const chart = echarts.init(box, null, { renderer: 'svg' });
  chart.setOption({
    animation: false,
    grid: { left: 64, right: 20, top: 44, bottom: 44 },
    legend: { top: 0 },
    xAxis: {
      type: 'value', name: axis, nameLocation: 'middle', nameGap: 28, min: ends[0], max: ends[1],
      minInterval: axis === 'workers' ? 1 : 0.25,
      axisLabel: { formatter: axis === 'load' ? '{value}x' : '{value}' },
    },
    yAxis: { type: 'value', axisLabel: { formatter: '{value}' + unit } },
    series,
  });
  addEventListener('resize', () => chart.resize());
}
