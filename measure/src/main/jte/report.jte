@import dev.poolbench.measure.report.Report
@param Report report
<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>poolbench: ${report.title()}</title>
$unsafe{"<style>" + Report.resource("/report/report.css") + "</style>"}
</head>
<body>
<header><h1>Benchmark report</h1><p>${report.title()}</p><p>${report.engines()}</p></header>

@for(String warning : report.warnings())<p class="warning">${warning}</p>@endfor

@if(!report.advice().sentences().isEmpty())
<section id="advice">
  <article>
    <h2>What to take</h2>
    @for(String sentence : report.advice().sentences())<p>${sentence}</p>@endfor
    <p class="note">This holds for the contenders that were measured, on this machine. Ranges are 95% intervals.</p>
  </article>
  @if(report.advice().heatMap().isPresent())@template.grid(report.advice().heatMap().get())@endif
</section>
@endif

@if(!report.findings().isEmpty())
<section id="findings">
  <h2>Findings</h2>
  <ul>
    @for(String finding : report.findings())<li>${finding}</li>@endfor
  </ul>
</section>
@endif

@if(report.changes().isPresent())
<section id="changes">
  <h2>Before and after</h2>
  <p>Regressions come first. A row is slower or faster only if the change is beyond the tolerance, noise allowed for.</p>
  <figure>@template.table(report.changes().get())</figure>
</section>
@endif

@if(!report.explanations().isEmpty())
<section id="why">
  <h2>Why rows are slower</h2>
  <div class="grid">
    @for(var why : report.explanations())
    <article>
      <b>${why.heading()}</b>
      @for(String sentence : why.sentences())<p>${sentence}</p>@endfor
      @if(why.flameGraph().isPresent())<p><a href="${Report.linkTo(why.flameGraph().get())}">Differential flame graph</a></p>@endif
    </article>
    @endfor
  </div>
</section>
@endif
@if(!report.advice().grids().isEmpty())
<section id="grids" class="stack">
  @for(var grid : report.advice().grids())@template.grid(grid)@endfor
</section>
@endif

@for(var section : report.sections())
<section class="stack">
  <h2>${section.heading()}</h2>
  <p>${section.text()}</p>
  @template.lines(section.charts())
  <figure>@template.table(section.table())</figure>
</section>
@endfor

@if(!report.speed().isEmpty())
<section id="speed">
  <h2>Speed</h2>
  <p>Whiskers are 95% intervals. Ratios are speed against the grey bar, within this run.</p>
  <div class="grid">@for(var chart : report.speed())@template.bars(chart)@endfor</div>
</section>
@endif

@if(!report.latency().isEmpty())
<section id="latency">
  <h2>Latency by percentile</h2>
  <p>Both axes are logarithmic, and lower is better. Operations that were turned away have no latency.</p>
  <div class="grid">
    @for(var chart : report.latency())
    <figure>
      <figcaption><b>${chart.title()}</b><span>${chart.conditions()}</span></figcaption>
      <div class="curves" data-series="${chart.series()}"></div>
      @template.table(chart.table())
    </figure>
    @endfor
  </div>
</section>
@endif

@if(!report.cpu().isEmpty())
<section id="cpu">
  <h2>CPU cost</h2>
  <p>CPU time for each operation, with the bytes allocated for it on the right. Spinning shows here.</p>
  <div class="grid">@for(var chart : report.cpu())@template.bars(chart)@endfor</div>
</section>
@endif

<section id="environment">
  <h2>Environment</h2>
  <div class="grid">@for(var facts : report.environments())<figure>@template.table(facts)</figure>@endfor</div>
</section>

@if(!report.latency().isEmpty() || !report.sections().isEmpty())
$unsafe{"<script>" + Report.resource("/META-INF/resources/webjars/echarts/5.3.1/dist/echarts.common.min.js") + "</script>"}
$unsafe{"<script>" + Report.resource("/report/latency.js") + "</script>"}
$unsafe{"<script>" + Report.resource("/report/lines.js") + "</script>"}
@endif
</body>
</html>
