package dev.poolbench.stress;

import static org.assertj.core.api.Assertions.assertThat;

import dev.poolbench.stress.program.ProgramsFray;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The generated programs must find lost wake-ups that were planted for other tests. */
class PlantedFaultsFray {
  /** A search ends at the first failure, so it takes this long only if a fault escapes. */
  private static final Duration BUDGET = Duration.ofMinutes(6);

  @ParameterizedTest
  @CsvSource({
    "NO_LAST_LOOK, TaskQueue, waits in",
    "PUTTERS_NOT_WOKEN, TaskQueue, although there is room",
    "NO_SUCCESSOR, TaskQueue, waits in",
    "EXIT_WITHOUT_TERMINATION, cas, never terminates|is shut down",
    "RESIZE_IGNORES_BACKLOG, built-cas, a task waits in the queue"
  })
  void fault_isFound(BrokenPool fault, String target, String symptom, @TempDir Path folder)
      throws Exception {
    fault.compileInto(folder);
    try (URLClassLoader broken = FreshClasses.preferring(folder)) {
      Object found =
          broken
              .loadClass(ProgramsFray.class.getName())
              .getMethod("firstFailure", String.class, Duration.class)
              .invoke(null, target, BUDGET);

      System.err.println(fault + " in " + found);
      assertThat(found).asString().containsPattern(symptom);
    }
  }
}
