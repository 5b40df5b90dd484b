package dev.poolbench.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SizeCommandTest {
  private static Invocation size(String line) {
    return Invocation.inThisJvm((Object[]) ("size " + line).split(" "));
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
