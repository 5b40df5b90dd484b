package dev.poolbench.measure.run.schedule;

import dev.poolbench.measure.run.launch.DiscoveredRow;
import dev.poolbench.measure.run.launch.RowStarter;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/** What a gate does beside taking scores. Each method is given the rows of one comparison group. */
public interface RowInspector {
  /** After their first round: whether the sides ran the same code, and so need no more rounds. */
  boolean areIdentical(List<DiscoveredRow> rows, RowStarter starter) throws IOException;

  /** Once every group has had a round: further rows that the verdicts need. */
  List<DiscoveredRow> furtherRows(List<DiscoveredRow> all) throws IOException;

  /** After their last round: the reason, if their scores from slices must not stand. */
  Optional<String> whySlicesMislead(List<DiscoveredRow> rows, RowStarter starter)
      throws IOException, InterruptedException;

  /** Once all verdicts are final. */
  void explain(List<DiscoveredRow> rows, RowStarter starter)
      throws IOException, InterruptedException;
}
