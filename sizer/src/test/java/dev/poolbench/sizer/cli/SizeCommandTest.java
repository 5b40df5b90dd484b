package dev.poolbench.sizer.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.poolbench.measure.cli.Commands;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SizeCommandTest {
  record Invocation(int exitCode, String out, String err) {}

  private static Invocation size(String line) {
    return run(line, arguments -> new SizeCommand(SizeCommandTest.class, arguments));
  }

  static Invocation run(String line, Function<List<String>, Object> command) {
    PrintStream realOut = System.out;
    PrintStream realErr = System.err;
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    System.setOut(new PrintStream(out, true, UTF_8));
    System.setErr(new PrintStream(err, true, UTF_8));
    try {
      List<String> arguments = List.of(line.split(" "));
      int exitCode = Commands.run(command.apply(arguments), arguments);
      return new Invocation(exitCode, out.toString(UTF_8), err.toString(UTF_8));
    } finally {
      System.setOut(realOut);
      System.setErr(realErr);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      --rate 0 --block 5ms --p99 40ms | --rate must be
      --rate NaN --block 5ms --p99 40ms | --rate must be
      --rate 2,000 --block 5ms --p99 40ms | ambiguous
      --rate 100 --block 5 --p99 40ms | with a unit
      --rate 100 --block -5ms --p99 40ms | with a unit
      --rate 100 --p99 40ms | --cpu, --block or --hlog
      --rate 100000 --block 5s --p99 9s | the limit is 10000
      --rate 100 --block 5ms --p99 40ms --distribution normal | lognormal
      --rate 100 --block 5ms --p99 40ms --pool nope | jdk
      --block 5ms --p99 40ms | --rate or --trace
      --rate 100 --block 5ms --p99 40ms --p99 50ms | twice
      --rate 100 --block 5ms --p99 40ms --p99 quick=5ms | no kinds
      --rate 100 --block 5ms --p99 40ms --scale 2 | need --trace
      --rate 100 --block 5ms --p99 40ms -o absent/plan.html | cannot write
      --rate 100 --block 5ms --p99 40ms --task Mine | takes the place
      --trace absent.csv --p99 40ms | no such file
      --trace pom.xml --p99 40ms | columns arrival and duration
      --trace pom.xml --p99 40ms -o pom.xml | one of the inputs
      --trace pom.xml --p99 40ms --rate 5 --scale 2 | not both
      """)
  void badValue_exitsTwoAtOnce(String line, String cause) {
    Invocation run = size(line);

    assertThat(run.exitCode()).isEqualTo(2);
    assertThat(run.err()).hasLineCount(1).contains(cause);
  }

  @Test
  void impossibleTarget_exitsOne() throws IOException {
    Invocation run = size("--rate 100 --block 0,5MS --p99 200us --format json");

    assertThat(run.exitCode()).isOne();
    assertThat(new ObjectMapper().readTree(run.out()).path("feasible").asBoolean(true)).isFalse();
  }

  @Test
  void trace_isScaledBeforeItIsJudged(@TempDir Path folder) throws IOException {
    StringBuilder rows = new StringBuilder("arrival_ms,duration_ms,cpu_ms\n");
    IntStream.range(0, 1000).forEach(task -> rows.append(10 * task).append(",5,5\n"));
    Path trace = Files.writeString(folder.resolve("trace.csv"), rows);

    for (String load : List.of("--scale 2000", "--rate 200000")) {
      Invocation run = size("--p99 40ms --trace " + trace + " " + load);

      assertThat(run.exitCode()).as(run.err()).isOne();
      assertThat(run.out())
          .containsPattern("the tasks need 100[01]\\.\\d+ cores")
          .contains("scaled by 2000");
    }
  }

  /** The target is so loose that no stall of the machine can miss it. */
  @Test
  void easyTarget_isMeasuredOnARealPool() {
    Invocation run = size("--rate 200 --block 1ms --p99 60s --trial 1s --pool jdk");

    assertThat(run.exitCode()).as(run.out()).isZero();
    assertThat(run.out())
        .contains(
            "Workers: 1\n", "1.5x", "ThreadPool.builder().size(1)", "new ThreadPoolExecutor(1, 1,");
  }
}
