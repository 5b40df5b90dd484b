package dev.poolbench.stress.program;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Generated programs on real threads: our queue and pools, with the JDK's as the reference. */
class ProgramsTest {
  @ParameterizedTest
  @MethodSource("dev.poolbench.stress.program.ProgramTargets#chosen")
  void noProgram_fails(String target) {
    long seconds = Boolean.getBoolean("thorough") ? 10 : 6;

    assertThat(ProgramTargets.search(target, new SystemScheduler(Duration.ofSeconds(10)), seconds))
        .as(target)
        .isEmpty();
  }
}
