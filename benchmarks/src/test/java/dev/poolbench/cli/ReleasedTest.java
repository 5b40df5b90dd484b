package dev.poolbench.cli;

import static dev.poolbench.cli.Invocation.inThisJvm;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.poolbench.measure.model.Unit;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * What people's scripts rely on since the first release. Add to these lists and files, but never
 * change what is in them: the files were written by the released jars.
 */
class ReleasedTest {
  private static final String FILES = "src/test/resources/format-1";
  private static final Path PRINTED = Path.of("src/test/resources/format-1-printed");

  /** Runs a command line in which {@code @} is the folder of released files. */
  private static Invocation run(String line) {
    return inThisJvm((Object[]) line.replace("@", FILES).split(" "));
  }

  @ParameterizedTest
  @CsvSource({
    "--help, --suite= --shard= --class-path= --out= --help -rff -prof -jvmArgs",
    "compare -h, --by= --baseline= --secondary --tolerance= --latency-tolerance="
        + " --alloc-tolerance= --relative-to= --format= -o --output= --help",
    "gate -h, --tolerance= --latency-tolerance= --alloc-tolerance= --relative-to= --allow-missing"
        + " --strict --rounds= --out= --format= -o --output= --help",
    "report -h, -o --output= --tolerance= --by= --baseline= --help",
    "size -h, --rate= --p99= --cpu= --block= --distribution= --burst= --hlog= --hlog-unit="
        + " --hlog-tag= --pool= --class-path= --trial= --seed= --format= --help"
  })
  void flags(String help, String flags) {
    Invocation run = run(help);

    assertThat(run.exitCode()).isZero();
    assertThat(run.out().split("[\\s,]+|(?<==)")).contains(flags.split(" "));
  }

  @ParameterizedTest
  @CsvSource({
    "0, compare @/run --format table",
    "0, compare @/run --format MARKDOWN --by pool --baseline cas --secondary",
    "0, compare @/run @/gate/base",
    "0, gate @/run @/run --relative-to pool=jdk --latency-tolerance 5% --alloc-tolerance 5%",
    "0, gate @ @/run --allow-missing",
    "0, --suite quick --shard 99/99",
    "0, --suite default --shard 99/99",
    "0, --suite full --shard 99/99",
    "0, --suite targets --shard 99/99",
    "1, gate @ @/run",
    "1, gate @/run/results.csv @/run/results.json --strict --tolerance 0%",
    "1, size --rate 100 --hlog @/run/latency.hlog --hlog-tag service --hlog-unit ns --p99 1us",
    "2, gate @/run @/gate/base",
    "2, gate @/run",
    "2, compare @/absent",
    "2, report",
    "2, size --rate 1",
    "2, --suite none",
    "2, NoSuchBenchmark"
  })
  void exitCodes(int exitCode, String line) {
    Invocation run = run(line);

    assertThat(run.exitCode()).as(run.err()).isEqualTo(exitCode);
  }

  @ParameterizedTest
  @CsvSource({
    "Latency.openLoop, block burst capacity cpu distribution policy pool queue rate workers",
    "Lifecycle.churn, capacity pool queue workers",
    "Lifecycle.growAndShrink, capacity pool queue workers",
    "Lifecycle.startAndShutdown, capacity pool queue workers",
    "Monitored.burst, capacity metrics polls pool queue work workers",
    "Nested.fanOut, capacity pool queue workers",
    "Nested.futureChains, capacity pool queue workers",
    "PlainThreads.ceiling, work",
    "RoundTrip.closedLoop, capacity pool queue workers",
    "Saturation.flood, capacity policy pool queue work workers",
    "Throughput.burst, capacity pool queue work workers"
  })
  void benchmarksAndTheirParameters(String benchmark, String params) {
    assertThat(run("-lp " + benchmark).out().split("[\\s\"]+"))
        .contains("dev.poolbench.bench." + benchmark)
        .contains(params.split(" "));
  }

  @ParameterizedTest
  @CsvSource({
    "pool, cas lock split jdk forkjoin jboss jetty tomcat virtual",
    "queue, task linked array synchronous transfer priority own",
    "policy, abort caller-runs discard discard-oldest safe-caller-runs safe-discard"
        + " safe-discard-oldest block",
    "distribution, fixed exponential lognormal",
    "metrics, none getters snapshot timing"
  })
  void parameterValues(String param, String values) {
    Invocation run = run("--shard 99/99 -p " + param + "=" + values.replace(' ', ','));

    assertThat(run.exitCode()).as(run.err()).isZero();
  }

  /** Each row and figure is there, so the files open whole. */
  @ParameterizedTest
  @CsvSource({
    "ranked-json.csv, compare @/run --secondary --format csv",
    "ranked-csv.csv, compare @/run/results.csv --format csv",
    "gated.csv, gate @/gate/base @/gate/candidate --format csv"
  })
  void formatOne_printsWhatItDid(String printed, String line) throws IOException {
    // One interval is stretched, to reach its corrected figure.
    String released =
        comparable(Files.readString(PRINTED.resolve(printed))).replace(",0.886131", ",0.886595");

    assertThat(comparable(run(line).out())).isEqualTo(released);
  }

  /** People now get each time in a unit that suits it, and the share that was lost. */
  @Test
  void formatOne_showsPeopleTheFiguresThatItDid() throws IOException {
    String released =
        Files.readString(PRINTED.resolve("ranked.txt"))
            .replace("rejected", "lost")
            .replace("0 %", "0%");

    assertThat(inSeconds(comparable(run("compare @/run/results.json").out())))
        .isEqualTo(inSeconds(comparable(released)));
  }

  private static String inSeconds(String printed) {
    return Pattern.compile("([\\d.]+) ([nuµm]?s)\\b")
        .matcher(printed)
        .replaceAll(
            time ->
                new BigDecimal(time.group(1))
                        .round(new MathContext(3))
                        .multiply(BigDecimal.valueOf(Unit.parse(time.group(2)).scale()))
                        .stripTrailingZeros()
                    + " s")
        .replaceAll(" +", " ");
  }

  /** The second release added slices, sequential gates and histories. */
  @ParameterizedTest
  @CsvSource({
    "ranked-json.csv, compare @/run --secondary --format csv",
    "ranked-csv.csv, compare @/run/results.csv --secondary --format csv",
    "gated.csv, gate @/gate/base @/gate/candidate --format csv"
  })
  void formatTwo_printsWhatItDid(String printed, String line) throws IOException {
    String files = "src/test/resources/format-2";
    String released = Files.readString(Path.of(files + "-printed", printed));

    assertThat(withSixDecimals(run(line.replace("@", files)).out()).replaceAll(" +", " "))
        .isEqualTo(withSixDecimals(released).replaceAll(" +", " "));
  }

  /** Its layout has changed, so the released figures are sought one by one. */
  @Test
  void formatTwo_findsTheTrendThatItDid() {
    assertThat(run("trend src/test/resources/format-2/history").out())
        .containsSubsequence(
            "night-7",
            "2ff08a2cc41d",
            "slower",
            "stands",
            "-89.9%",
            "-94.7% to -81.0%",
            "349 k ops/s",
            "PlainThreads.ceiling")
        .contains("1 row in 10 runs");
  }

  private static String withSixDecimals(String printed) {
    return printed.replaceAll("(\\.\\d{6})\\d+", "$1");
  }

  /**
   * Without the last digits, which vary with the CPU, and without what has been corrected: a gate's
   * {@code detectable}, and the figure in the middle of each ratio's interval.
   */
  private static String comparable(String printed) {
    return withSixDecimals(printed)
        .lines()
        .map(line -> line.replaceAll("(,paired,).*", "$1"))
        .map(line -> line.replaceAll(",[\\d.E-]+((,[\\d.E-]+){2}(,\\w+,paired,)?)$", ",$1"))
        .map(line -> line.replaceFirst(" [\\d.]+x +(?=[\\d.]+x to )", " "))
        .collect(joining("\n"));
  }

  @Test
  void formatOne_givesRatiosThatAreThoseOfItsScores() throws IOException {
    String json = run("gate @/gate/base @/gate/candidate --format json").out();

    assertThat(new ObjectMapper().readTree(json))
        .isNotEmpty()
        .allSatisfy(
            row ->
                assertThat(row.path("ratio").asDouble())
                    .isCloseTo(
                        row.path("candidate").asDouble() / row.path("base").asDouble(),
                        within(1e-9)));
  }

  @ParameterizedTest
  @CsvSource({
    "ranked-csv.csv, compare @/run --format json",
    "gated.csv, gate @/gate/base @/gate/candidate --format json"
  })
  void json_hasTheColumnsOfCsv(String printed, String line) throws IOException {
    List<String> columns = List.of(Files.readAllLines(PRINTED.resolve(printed)).get(0).split(","));

    assertThat(new ObjectMapper().readTree(run(line).out()).path(0).fieldNames())
        .toIterable()
        .containsAll(columns);
  }

  @Test
  void verdictsAndBases_keepTheirNames() {
    String printed =
        Stream.of(
                "compare @/run @/gate/base",
                "compare @/run @/run",
                "compare @/run/results.csv @/run/results.csv")
            .map(line -> run(line + " --format csv").out())
            .collect(joining());

    assertThat(printed).contains(",missing,", ",new,", ",same,paired,", ",same,tolerance-only,");
  }
}
