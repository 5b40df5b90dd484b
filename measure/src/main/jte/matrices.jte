@param String id
@param String heading
@param java.util.List<dev.poolbench.measure.report.Matrix> matrices
@if(!matrices.isEmpty())
<section id="${id}">
  <h2>${heading}</h2>
  <p>Darker is better. A blank square was not measured.</p>
  <div class="grid">
    @for(var matrix : matrices)
    <figure>
      <figcaption><b>${matrix.title()}</b><i>${matrix.unit()}</i><span>${matrix.conditions()}</span></figcaption>
      <table class="matrix">
        <tr><th></th>@for(String column : matrix.columns())<th>${column}</th>@endfor</tr>
        @for(var line : matrix.lines())
        <tr><th>${line.name()}</th>@for(var square : line.squares())<td style="--strength:${square.strength()}">${square.value()}</td>@endfor</tr>
        @endfor
      </table>
    </figure>
    @endfor
  </div>
</section>
@endif
