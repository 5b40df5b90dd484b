package dev.poolbench.measure.gate;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.poolbench.measure.compare.Change;
import dev.poolbench.measure.model.RowKey;
import dev.poolbench.measure.report.Conventions;
import dev.poolbench.measure.report.Figures;
import dev.poolbench.measure.run.launch.DiscoveredRow;
import dev.poolbench.measure.run.launch.ForkResult;
import dev.poolbench.measure.run.launch.RowStarter;
import dev.poolbench.measure.run.launch.hook.RecordingHook;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.openjdk.jmh.results.BenchmarkResult;

/** Profiles both sides of a slower row, and says what differs. It has no say in the verdict. */
final class SlowdownExplainer {
  private static final int MOST_NAMES = 5;
  private static final int MOST_METHODS = 3;

  /** A method whose time grew by less than this share of the greatest growth is noise. */
  private static final double LEAST_SHARE = 0.1;

  private record Profiled(Profile profile, double bytes) {}

  private final RowStarter starter;
  private final List<String> lines = new ArrayList<>();

  SlowdownExplainer(RowStarter starter) {
    this.starter = starter;
  }

  /**
   * Returns a heading and some sentences, and writes the flame graph if it can.
   *
   * @param score the change in the row's primary score
   */
  List<String> explain(
      DiscoveredRow base, DiscoveredRow candidate, Change score, Difference difference, Path graph)
      throws InterruptedException {
    lines.add("Why " + score.row().key() + " is slower:");
    name("Changed classes that it loads", difference.classes());
    name("Changed resources", difference.resources());
    name("Changed settings", difference.settings());
    if (difference.showsNothing()) {
      lines.add(
          difference
              .doubt()
              .map(doubt -> "No changed class was found, but " + doubt + ".")
              .orElse("It runs the same code on both sides, so suspect the machine."));
    }
    try {
      compare(profile(base), profile(candidate), score, difference, graph);
    } catch (IOException | RuntimeException e) {
      // Whatever a recording holds, it must not cost the gate its verdict.
      lines.add("It could not be profiled: " + e.getMessage() + ".");
    }
    return lines;
  }

  private void name(String what, List<String> names) {
    if (!names.isEmpty()) {
      String more =
          names.size() > MOST_NAMES ? " and " + (names.size() - MOST_NAMES) + " more" : "";
      lines.add(what + ": " + names.stream().limit(MOST_NAMES).collect(joining(", ")) + more + ".");
    }
  }

  private void compare(
      Profiled base, Profiled candidate, Change score, Difference difference, Path graph)
      throws IOException {
    lines.add(
        "Allocation for each operation: %s B before, %s B now."
            .formatted(
                Figures.of(Math.rint(base.bytes())), Figures.of(Math.rint(candidate.bytes()))));
    // The machine drifts between two profiles, so they give only shares, and the gate the total.
    double factor = score.timesAsBad();
    Profile slower = candidate.profile().scaled(Double.isFinite(factor) ? factor : 1);
    List<Map.Entry<String, Double>> growth =
        slower.growthOver(base.profile(), Set.copyOf(difference.classes()));
    List<String> most =
        growth.stream()
            .filter(it -> it.getValue() > Math.max(0, LEAST_SHARE * growth.get(0).getValue()))
            .limit(MOST_METHODS)
            .map(it -> RowKey.shorten(it.getKey()) + " " + Figures.change(1 + it.getValue()))
            .toList();
    name("In a separate profiled run, these methods added most to the base's time", most);
    FlameGraphPage.write(score.row().key() + ": red is slower", base.profile(), slower, graph);
  }

  private Profiled profile(DiscoveredRow row) throws IOException, InterruptedException {
    Path recording = starter.scratch().newFolder().resolve("profile.jfr");
    ForkResult fork =
        starter.runAlone(
            row.selection(),
            RowStarter.NO_ROUND,
            row.brief(),
            List.of("gc", RecordingHook.class.getName() + ":" + recording));
    if (fork.firstCause().isPresent()) {
      throw new IOException(fork.firstCause().get());
    }
    Profile profile = Profile.read(recording);
    if (profile.times().isEmpty()) {
      throw new IOException("its measurement is too brief to be sampled");
    }
    // Up to JMH 1.36 the label begins with a dot.
    BenchmarkResult result = fork.results().get(0);
    double bytes =
        result.getSecondaryResults().keySet().stream()
            .filter(label -> label.endsWith(Conventions.JMH_ALLOCATION))
            .mapToDouble(
                label -> requireNonNull(result.getSecondaryResults().get(label)).getScore())
            .findFirst()
            .orElse(Double.NaN);
    return new Profiled(profile, bytes);
  }
}
