package dev.poolbench.stress.program;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Generated programs under Fray: our queue and pools, with the JDK's as the reference. */
public class ProgramsFray {
  @ParameterizedTest
  @MethodSource("dev.poolbench.stress.program.ProgramTargets#chosen")
  void noProgram_fails(String target) {
    assertThat(ProgramTargets.search(target, new FrayScheduler(), 40)).as(target).isEmpty();
  }

  /** For a caller in another class loader. Empty if no program fails. */
  public static String firstFailure(String target, Duration budget) {
    CounterexampleSearch search =
        new CounterexampleSearch(ProgramTargets.named(target), new FrayScheduler());
    return search
        .from(ProgramTargets.FIRST_SEED, budget)
        .map(found -> "program " + search.programsRun() + ": " + found)
        .orElse("");
  }
}
