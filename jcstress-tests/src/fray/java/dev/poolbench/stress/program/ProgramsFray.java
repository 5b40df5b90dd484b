package dev.poolbench.stress.program;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Generated programs under Fray: our queue and pools, with the JDK's as the reference. */
public class ProgramsFray {
  @ParameterizedTest
  @MethodSource("dev.poolbench.stress.program.Subjects#chosen")
  void noProgram_fails(String subject) {
    assertThat(Subjects.search(subject, new FrayStage(), 40)).as(subject).isEmpty();
  }

  /** For a caller in another class loader. Empty if no program fails. */
  public static String firstFailure(String subject, Duration budget) {
    Search search = new Search(Subjects.named(subject), new FrayStage());
    return search
        .from(Subjects.FIRST_SEED, budget)
        .map(found -> "program " + search.played() + ": " + found)
        .orElse("");
  }
}
