package dev.poolbench.measure.report;

import static java.util.stream.Collectors.joining;

import dev.poolbench.measure.compare.Ratio;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What a run says to its reader, before any detail.
 *
 * @param quoted every ratio that the sentences give
 * @param heatMap the contenders by kind of work
 * @param grids further tables, which follow the sentences and the heat map
 */
public record Advice(
    List<String> sentences, List<Quote> quoted, Optional<Grid> heatMap, List<Grid> grids) {
  public static final Advice NONE = new Advice(List.of(), List.of(), Optional.empty(), List.of());

  /** One contender's speed against another's, above 1 when it is the better. */
  public record Quote(String work, String contender, String against, Ratio speed) {}

  public boolean isEmpty() {
    return sentences.isEmpty() && heatMap.isEmpty() && grids.isEmpty();
  }

  /** People get all of it, and programs the quoted ratios. */
  public String render(Format format) {
    if (!format.isForPeople()) {
      return format.render(
          Table.of(quoted)
              .column("work", Quote::work)
              .column("contender", Quote::contender)
              .column("against", Quote::against)
              .ratio("speed", Quote::speed)
              .build());
    }
    Stream<String> tables =
        Stream.concat(heatMap.stream(), grids.stream()).map(grid -> grid.render(format));
    return Stream.concat(
            Stream.of(sentences.stream().map(format::paragraph).collect(joining())), tables)
        .filter(part -> !part.isEmpty())
        .collect(joining("\n"));
  }
}
