package dev.poolbench.stress.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.poolbench.stress.run.CheckFinding.Verdict;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.openjdk.jcstress.infra.Status;
import org.openjdk.jcstress.infra.collectors.TestResult;

class RaceTest {
  private final Race race = Race.all().get(0);

  @Test
  void skipped_isAViolation() {
    assertUnfinished(race.judge(null, false));
  }

  @ParameterizedTest
  @EnumSource
  void withoutSamples_isAViolation(Status status) {
    assertUnfinished(race.judge(new TestResult(status), false));
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 137})
  void jcstressThatFailsAfterEveryRacePassed_isAViolation(int exitCode) {
    assertThat(RaceRunner.withExitCode(List.of(), List.of(), exitCode, Path.of("logs")))
        .singleElement()
        .satisfies(RaceTest::assertUnfinished);
  }

  private static void assertUnfinished(CheckFinding finding) {
    assertThat(finding.verdict()).isEqualTo(Verdict.VIOLATION);
    assertThat(finding.finished()).isFalse();
  }
}
