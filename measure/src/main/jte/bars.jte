@param dev.poolbench.measure.report.BarChart chart
<figure>
  <figcaption><b>${chart.title()}</b><i>${chart.reading()}</i><span>${chart.conditions()}</span></figcaption>
  <div class="bars">
    @for(var bar : chart.bars())
    <span>${bar.name()}</span>
    <div class="track">
      <div class="${bar.baseline() ? "bar baseline" : "bar"}" style="width:${bar.length()}%"></div>
      @if(bar.high() > bar.low())<div class="whisker" style="left:${bar.low()}%;width:calc(${bar.high()}% - ${bar.low()}%)"></div>@endif
    </div>
    <span class="number">${bar.value()}</span>
    <span class="number note">${bar.note()}</span>
    @endfor
  </div>
</figure>
