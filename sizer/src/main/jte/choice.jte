@import dev.poolbench.measure.report.Report
@param dev.poolbench.sizer.output.ChoiceOutput page
<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>poolbench: which pool to take</title>
$unsafe{"<style>" + Report.resource("/report/report.css") + "</style>"}
</head>
<body>
<header><h1>Which pool to take</h1></header>

<section id="advice"><p>${page.advice().answer()}</p></section>

@template.code(page.code())

@for(var table : page.tables().entrySet())
<section>
  <h2>${table.getKey()}</h2>
  <figure>$unsafe{Report.render("table.jte", table.getValue())}</figure>
</section>
@endfor

<section id="findings">
  <h2>Notes</h2>
  <ul>@for(String note : page.advice().notes())<li>${note}</li>@endfor</ul>
</section>
</body>
</html>
