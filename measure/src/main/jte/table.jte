@param dev.poolbench.measure.report.Table table
<table>
  <tr>@for(String column : table.columns())<th>${column}</th>@endfor</tr>
  !{int verdict = table.columns().indexOf("verdict");}
  @for(var row : table.rows())
  <tr class="${verdict < 0 ? null : row.get(verdict).toString()}">@for(Object cell : row)<td>${cell.toString()}</td>@endfor</tr>
  @endfor
</table>
