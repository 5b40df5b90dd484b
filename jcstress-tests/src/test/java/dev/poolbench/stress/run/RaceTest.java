package dev.poolbench.stress.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.poolbench.stress.run.Finding.Verdict;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.openjdk.jcstress.infra.Status;
import org.openjdk.jcstress.infra.collectors.TestResult;

class RaceTest {
  private final Race race = Race.all().get(0);

  @Test
  void skipped_isAViolation() {
    assertThat(race.judge(null, false).verdict()).isEqualTo(Verdict.VIOLATION);
  }

  @ParameterizedTest
  @EnumSource
  void withoutSamples_isAViolation(Status status) {
    assertThat(race.judge(new TestResult(status), false).verdict()).isEqualTo(Verdict.VIOLATION);
  }
}
