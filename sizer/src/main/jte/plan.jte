@import dev.poolbench.measure.report.Report
@import dev.poolbench.sizer.output.PlanSummary
@import dev.poolbench.sizer.output.PoolCode
@param dev.poolbench.sizer.output.PlanPage page
<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>poolbench: pool size</title>
$unsafe{"<style>" + Report.resource("/report/report.css") + "</style>"}
</head>
<body>
<header><h1>Pool size</h1></header>

@if(page.advice().best().isEmpty())
<p class="warning">Not feasible: ${page.advice().whyInfeasible()}.</p>
@else
!{var plan = page.advice().best().get();}
!{var summary = PlanSummary.of(page.advice(), plan);}
!{var code = PoolCode.of(page.advice(), plan.sizes(), page.poolName());}
@if(!page.advice().meetsTarget())<p class="warning">${PlanSummary.MISSED}</p>@endif
@for(String warning : plan.warnings())<p class="warning">${warning}</p>@endfor
<section id="advice">
  <h2>What to take</h2>
  <div class="grid">
    @for(var choice : summary.choices())
    <article><p><b>${choice.what()}</b></p><p>${choice.why()}.</p></article>
    @endfor
  </div>
</section>

@template.code(code.sections())

<section id="charts">
  <h2>Workers and load</h2>
  <p>Each dot is a real trial with the advised queue, and the dashed line is the estimate. A rejected task has no latency.</p>
  <div class="grid">
    @for(var chart : page.chartsOf(plan))
    <figure><figcaption><b>${chart.title()}</b></figcaption><div class="curves" data-chart="${chart.data()}"></div></figure>
    @endfor
  </div>
</section>

<section id="trials">
  <h2>Trials</h2>
  <p>${summary.tableTitle()}</p>
  <figure>
    $unsafe{Report.render("table.jte", summary.table())}
  </figure>
</section>
@endif

<section id="findings">
  @if(!page.advice().findings().isEmpty())
  <h2>Found</h2>
  <ul>@for(String finding : page.advice().findings())<li>${finding}</li>@endfor</ul>
  @endif
  <h2>Assumed</h2>
  <ul>@for(String assumption : page.advice().assumptions())<li>${assumption}</li>@endfor</ul>
</section>

@if(page.advice().best().isPresent())
$unsafe{"<script>" + Report.resource("/META-INF/resources/webjars/echarts/5.3.1/dist/echarts.common.min.js") + "</script>"}
$unsafe{"<script>" + Report.resource("/plan/charts.js") + "</script>"}
@endif
</body>
</html>
