package dev.poolbench.stress;

import static org.assertj.core.api.Assertions.assertThat;

import dev.poolbench.stress.BrokenPool.RaceCatch;
import dev.poolbench.stress.run.CheckFinding;
import dev.poolbench.stress.run.Race;
import dev.poolbench.stress.run.SingleForkMain;
import java.io.File;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.openjdk.jcstress.Options;
import org.openjdk.jcstress.infra.collectors.InProcessCollector;

/** Shows that every race can fail: each must catch a broken pool or queue. */
@ExtendWith(TwoCpus.class)
class BrokenPoolsIT {
  /** The search ends at the first of these runs that shows a forbidden outcome. */
  private static final List<Integer> MILLIS = List.of(100, 1_000, 5_000);

  static Stream<Arguments> catches() {
    return Stream.of(BrokenPool.values())
        .flatMap(pool -> pool.catcher.races().stream().map(race -> Arguments.of(pool, race)));
  }

  @Test
  void everyRace_hasAFaultToCatch() {
    assertThat(catches().map(each -> ((RaceCatch) each.get()[1]).race()))
        .containsAll(Race.all().stream().map(Race::name).toList());
  }

  /** Also those that Fray catches, so that a stale edit fails the build without that profile. */
  @ParameterizedTest
  @EnumSource
  void edit_stillApplies(BrokenPool pool) throws Exception {
    assertThat(pool.editedSource()).isNotEmpty();
  }

  @ParameterizedTest
  @MethodSource("catches")
  void fault_isCaught(BrokenPool pool, RaceCatch by, @TempDir Path folder) throws Exception {
    Race race = Race.all().stream().filter(r -> r.name().equals(by.race())).findAny().orElseThrow();
    Javac.compile(folder, pool.sourcesFor(by));
    Iterator<Integer> millis = MILLIS.iterator();
    CheckFinding finding;
    do {
      finding = run(race, folder, millis.next());
    } while (finding.verdict() == CheckFinding.Verdict.PASS && millis.hasNext());

    assertThat(finding.verdict())
        .as("%s on %s", finding, pool)
        .isEqualTo(CheckFinding.Verdict.VIOLATION);
    assertThat(finding.evidence()).containsPattern("^\".*\" in [\\d,]+ of");
  }

  private static CheckFinding run(Race race, Path faultyClasses, int millis) throws Exception {
    String flags = "-iters=1 -strideSize=1 -strideCount=16 -spinStyle=THREAD_YIELD -pth=false";
    Options options = new Options((flags + " -time=" + millis).split(" "));
    options.parse();
    Path tests = Path.of(Window.class.getProtectionDomain().getCodeSource().getLocation().toURI());
    String classPath =
        String.join(
            File.pathSeparator,
            faultyClasses.toString(),
            System.getProperty("jar"),
            tests.toString());
    InProcessCollector results = new InProcessCollector();
    // Of two class paths, a JVM takes the last.
    SingleForkMain.fork(List.of(race.className()), options, List.of("-cp", classPath), results);
    CheckFinding finding =
        race.judge(results.getTestResults().iterator().next(), /* strict= */ true);
    System.out.printf("%s, %d ms: %s%n", race.name(), millis, finding.evidence());
    return finding;
  }
}
