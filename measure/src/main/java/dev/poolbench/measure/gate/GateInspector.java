package dev.poolbench.measure.gate;

import static java.util.stream.Collectors.groupingBy;

import dev.poolbench.measure.compare.Change;
import dev.poolbench.measure.compare.Verdict;
import dev.poolbench.measure.io.ExplanationFiles;
import dev.poolbench.measure.model.Row;
import dev.poolbench.measure.model.RowKey;
import dev.poolbench.measure.model.Selection;
import dev.poolbench.measure.model.Unit;
import dev.poolbench.measure.run.launch.DiscoveredRow;
import dev.poolbench.measure.run.launch.RowStarter;
import dev.poolbench.measure.run.schedule.RowInspector;
import java.io.Closeable;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/** Decides what a gate does with each comparison group beside measuring it. */
public final class GateInspector implements RowInspector, Closeable {
  private final GateResults results;
  private final boolean measuresAll;
  private final @Nullable Predicate<Row> neededLatency;
  private final PrintStream progress;
  private final Map<String, ClassPath> classPaths = new HashMap<>();
  private final Set<List<DiscoveredRow>> checked = new HashSet<>();
  private @Nullable List<Change> finalChanges;
  private int explained;

  /**
   * Creates an inspector.
   *
   * @param measuresAll whether rows whose code is identical are measured too
   * @param neededLatency recognises percentiles, if they are to be judged
   */
  public GateInspector(
      GateResults results,
      boolean measuresAll,
      @Nullable Predicate<Row> neededLatency,
      PrintStream progress) {
    this.results = results;
    this.measuresAll = measuresAll;
    this.neededLatency = neededLatency;
    this.progress = progress;
  }

  /** A row of the base, and the same row of the candidate. */
  private record Pair(DiscoveredRow base, DiscoveredRow candidate) {}

  private List<Pair> pairsIn(List<DiscoveredRow> rows) {
    return rows.stream()
        .collect(groupingBy(row -> results.withDefaults().apply(row.key())))
        .values()
        .stream()
        .filter(same -> same.size() == 2 && same.get(0).side().equals(results.base()))
        .filter(same -> same.get(1).side().equals(results.candidate()))
        .map(same -> new Pair(same.get(0), same.get(1)))
        .toList();
  }

  /** A row that is judged against a reference row is identical only if that one is too. */
  @Override
  public boolean areIdentical(List<DiscoveredRow> rows, RowStarter starter) {
    List<Pair> pairs = pairsIn(rows);
    Set<Selection> failed = results.folder().failures().keySet();
    if (measuresAll
        || pairs.isEmpty()
        || 2 * pairs.size() != rows.size()
        || rows.stream().map(DiscoveredRow::selection).anyMatch(failed::contains)) {
      return false;
    }
    for (Pair pair : pairs) {
      Difference difference = differenceIn(pair, starter);
      if (!difference.isCertainlyNone()) {
        difference
            .doubt()
            .filter(doubt -> difference.showsNothing())
            .ifPresent(
                doubt ->
                    progress.println(
                        "Measuring " + pair.base().key() + ", because " + doubt + "."));
        return false;
      }
    }
    rows.forEach(row -> results.folder().markIdentical(row.selection()));
    return true;
  }

  private Difference differenceIn(Pair pair, RowStarter starter) {
    try {
      return footprintOf(pair.candidate(), starter)
          .differenceFrom(footprintOf(pair.base(), starter));
    } catch (IOException e) {
      return Difference.unknown("what it loads is unknown (" + e.getMessage() + ")");
    }
  }

  private Footprint footprintOf(DiscoveredRow row, RowStarter starter) throws IOException {
    return Footprint.read(
        starter.footprintOf(row.selection()).orElseThrow(() -> new IOException("it never ran")),
        this::classPath);
  }

  private ClassPath classPath(String text) throws IOException {
    ClassPath path = classPaths.get(text);
    if (path == null) {
      path = ClassPath.open(text);
      classPaths.put(text, path);
    }
    return path;
  }

  /** If percentiles are to be judged and no row has any, each row is also run in sample mode. */
  @Override
  public List<DiscoveredRow> furtherRows(List<DiscoveredRow> all) throws IOException {
    if (neededLatency == null
        || all.stream().anyMatch(row -> row.key().isSampled())
        || results.of(results.base()).rows().values().stream().anyMatch(neededLatency)) {
      return List.of();
    }
    return all.stream()
        .filter(row -> !row.isSingleShot())
        .map(row -> row.inMode(RowKey.SAMPLE_MODE))
        .distinct()
        .toList();
  }

  @Override
  public Optional<String> whySlicesMislead(List<DiscoveredRow> rows, RowStarter starter)
      throws IOException, InterruptedException {
    // Slices cannot bias a count of bytes.
    List<Change> failing =
        slowerIn(rows, results.changes())
            .filter(it -> it.row().unit().kind() != Unit.Kind.BYTES)
            .filter(it -> !results.rules().isOff(it.row().key()))
            .toList();
    if (failing.isEmpty() || !checked.add(rows)) {
      return Optional.empty();
    }
    progress.println("Confirming " + failing.get(0).row().key() + " in whole forks");
    return WholeForkCheck.contradicts(failing, rows, results, starter)
        ? Optional.of("whole forks showed clearly less of a slowdown than slices did")
        : Optional.empty();
  }

  private Stream<Change> slowerIn(List<DiscoveredRow> rows, List<Change> changes) {
    return changes.stream()
        .filter(change -> change.verdict() == Verdict.SLOWER)
        .filter(change -> rows.stream().anyMatch(row -> results.isAbout(change, row)));
  }

  @Override
  public void explain(List<DiscoveredRow> rows, RowStarter starter)
      throws IOException, InterruptedException {
    if (finalChanges == null) {
      finalChanges = results.changes();
    }
    ExplanationFiles files = new ExplanationFiles(results.folder().folder());
    for (Pair pair : pairsIn(rows)) {
      Optional<Change> score =
          finalChanges.stream()
              .filter(it -> it.row().key().isPrimary() && results.isAbout(it, pair.base()))
              .findFirst();
      if (score.isPresent() && slowerIn(List.of(pair.base()), finalChanges).findAny().isPresent()) {
        progress.println("Profiling " + score.get().row().key());
        Path graph = files.flameGraph(++explained);
        files.write(
            explained,
            new SlowdownExplainer(starter)
                .explain(
                    pair.base(),
                    pair.candidate(),
                    score.get(),
                    differenceIn(pair, starter),
                    graph));
      }
    }
  }

  @Override
  public void close() throws IOException {
    IOUtils.close(classPaths.values().toArray(Closeable[]::new));
  }
}
