@param java.util.List<dev.poolbench.measure.report.LineChart> charts
@for(var chart : charts)
<figure>
  <figcaption><b>${chart.title()}</b><span>${chart.conditions()}</span></figcaption>
  <div class="lines" data-lines="${chart.data().toString()}"></div>
</figure>
@endfor
