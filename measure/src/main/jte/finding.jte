@import dev.poolbench.measure.trend.TrendTable
@param TrendTable table
@param dev.poolbench.measure.trend.Finding finding
@param java.util.List<dev.poolbench.measure.report.LineChart> charts
<div class="finding">
  <article>
    <b>${table.headingOf(finding)}</b>
    @for(String sentence : table.sentencesOn(finding))<p>${sentence}</p>@endfor
    @if(table.runOf(finding).link().isPresent())<p><a href="${table.runOf(finding).link().get()}">Open the commit</a></p>@endif
    @template.table(table.rowsOf(finding, TrendTable.MOST_ROWS))
    @if(finding.changes().size() > TrendTable.MOST_ROWS)
    <details>
      <summary>All ${finding.changes().size()} rows</summary>
      @template.table(table.rowsOf(finding, Integer.MAX_VALUE))
    </details>
    @endif
  </article>
  @template.lines(charts)
</div>
