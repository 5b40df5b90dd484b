@import dev.poolbench.measure.report.Report
@param dev.poolbench.measure.trend.TrendPage page
<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>poolbench: ${page.trend().history().name()}</title>
$unsafe{"<style>" + Report.resource("/report/report.css") + "</style>"}
</head>
<body data-names="${page.runNamesAsJson()}">
<header><h1>Benchmark trend</h1><p>${page.trend().history().name()}</p></header>

@for(String warning : page.trend().warnings())<p class="warning">${warning}</p>@endfor

!{var table = new dev.poolbench.measure.trend.TrendTable(page.trend());}
<section id="findings">
  <h2>Findings</h2>
  <ul>@for(String note : table.notes())<li>${note}</li>@endfor</ul>
</section>

<section id="changes">
  @for(var finding : page.trend().findings())
  @if(finding.fails())@template.finding(table, finding, page.chartOf(finding))@endif
  @endfor
  @if(page.trend().findings().stream().anyMatch(it -> !it.fails()))
  <details>
    <summary>Findings that do not fail</summary>
    @for(var finding : page.trend().findings())
    @if(!finding.fails())@template.finding(table, finding, java.util.List.of())@endif
    @endfor
  </details>
  @endif
</section>
<section id="rows">
  <h2>Each row</h2>
  <p>Rows with a slowdown that stands come first. Point at a line to see its run.</p>
  <div class="grid">@template.lines(page.charts())</div>
</section>

$unsafe{"<script>" + Report.resource("/META-INF/resources/webjars/echarts/5.3.1/dist/echarts.common.min.js") + "</script>"}
$unsafe{"<script>" + Report.resource("/report/lines.js") + "</script>"}
</body>
</html>
