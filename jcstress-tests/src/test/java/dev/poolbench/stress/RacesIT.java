package dev.poolbench.stress;

import static org.assertj.core.api.Assertions.assertThat;

import dev.poolbench.contenders.BuiltInPool;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledIfSystemProperty;
import org.junit.jupiter.api.extension.ExtendWith;

/** Every race, on our pools and the JDK's, and on our queues. */
@ExtendWith(TwoCpus.class)
class RacesIT {
  /** The three variants share their engine, so a quick build races only the default one. */
  @Test
  @DisabledIfSystemProperty(named = "thorough", matches = "true")
  void everyRace_passesOnTheDefaultPool() throws Exception {
    Launch run = Launch.jar(Path.of("target"), "--pool", "cas");

    assertThat(run.exitCode()).as("%s", run).isZero();
    assertThat(run.out()).contains("violation 0, not applicable 0");
  }

  @Test
  @Tag("slow")
  void everyRace_passes() throws Exception {
    Launch run = Launch.jar(Path.of("target"));
    System.out.println(run.out());

    assertThat(run.exitCode()).as("%s", run).isZero();
    assertThat(run.out().lines().filter(line -> line.contains("violation 0, not applicable 0")))
        .hasSize(BuiltInPool.dropIns().size() + 2);
  }
}
