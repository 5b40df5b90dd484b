@param dev.poolbench.measure.report.Grid grid
<figure>
  <figcaption><b>${grid.title()}</b><span>${grid.reading()}</span></figcaption>
  <table class="shaded">
    <tr>@for(String column : grid.columns())<th scope="col">${column}</th>@endfor</tr>
    @for(var line : grid.lines())
    <tr>
      <th scope="row">${line.name()}</th>
      @for(var cell : line.cells())
      <td><div>@for(var figure : cell)<span class="${figure.shade() < 0 ? "worse" : "better"}" style="--strength:${figure.strength()}" title="${figure.detail()}">${figure.text()}</span>@endfor</div></td>
      @endfor
    </tr>
    @endfor
  </table>
  @for(String note : grid.notes())<p class="note">${note}</p>@endfor
</figure>
