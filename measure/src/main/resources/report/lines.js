// Draws each chart from its data-lines attribute. Nothing here is parsed as HTML.
{
  const colours = ['#2f6fd0', '#1c2330', '#e07b22', '#2a9d62', '#b8449c', '#c43d3d', '#189aa8', '#8a6d3b'];
  const names = JSON.parse(document.body.dataset.names ?? '[]');
  const DRAWN_AT_ONCE = 24;

  const draw = box => {
    const { across, logarithmic, lines, marks } = JSON.parse(box.dataset.lines);
    const series = lines.map(({ name, points }, i) => ({
      type: 'line', name, color: colours[i % colours.length], showSymbol: points.length < 2, lineStyle: { width: i ? 1.2 : 2 },
      z: i ? 2 : 3, data: points.map(([x, y]) => [x, logarithmic && y <= 0 ? null : y]),
    }));
    series.push({
      type: 'line',
      markLine: {
        symbol: 'none', silent: true, lineStyle: { color: '#8a93a3' },
        data: marks.map(({ place, label }) => ({ xAxis: place, label: { formatter: () => label, position: 'insideEndBottom', color: '#566072' } })),
      },
    });
    const chart = echarts.init(box, null, { renderer: 'svg' });
    chart.setOption({
      animation: false,
      grid: { left: 12, right: 20, top: 48, bottom: 26, containLabel: true },
      legend: { top: 0 },
      tooltip: {
        trigger: 'axis', renderMode: 'richText', confine: true,
        formatter: at => [names[at[0].value[0] - 1] ?? at[0].value[0], ...at.map(it => `${it.seriesName}: ${it.value[1] ?? 0}`)].join('\n'),
      },
      xAxis: { type: 'value', name: across, nameLocation: 'middle', nameGap: 26, minInterval: 1, splitLine: { show: false } },
      yAxis: { type: logarithmic ? 'log' : 'value', scale: true },
      series,
    });
    addEventListener('resize', () => chart.resize());
  };

  // A long history has hundreds of charts, so the later ones wait until they are scrolled to.
  const watcher = new IntersectionObserver(boxes => boxes.filter(it => it.isIntersecting).forEach(({ target }) => {
    watcher.unobserve(target);
    draw(target);
  }), { rootMargin: '600px' });
  document.querySelectorAll('.lines').forEach((box, i) => i < DRAWN_AT_ONCE ? draw(box) : watcher.observe(box));
}
