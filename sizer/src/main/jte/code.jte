@param java.util.Map<String, java.util.List<String>> sections
@if(!sections.isEmpty())
<section id="code">
  <h2>Code</h2>
  <figure>
    @for(var section : sections.entrySet())
    <figcaption><b>${section.getKey()}</b></figcaption>
    <pre>${String.join("\n", section.getValue())}</pre>
    @endfor
  </figure>
</section>
@endif
