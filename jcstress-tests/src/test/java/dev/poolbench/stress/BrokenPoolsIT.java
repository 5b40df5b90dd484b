package dev.poolbench.stress;

import static org.assertj.core.api.Assertions.assertThat;

import dev.poolbench.stress.cli.Main;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Shows that the races can fail: each broken pool must trip the one that it names. */
@ExtendWith(TwoCpus.class)
class BrokenPoolsIT {
  /** Also those that Fray catches, so that a stale edit fails the build without that profile. */
  @ParameterizedTest
  @EnumSource
  void edit_stillApplies(BrokenPool pool) throws Exception {
    assertThat(pool.editedSource()).isNotEmpty();
  }

  @ParameterizedTest
  @MethodSource("dev.poolbench.stress.BrokenPool#forJcstress")
  void fault_isCaught(BrokenPool pool, @TempDir Path folder) throws Exception {
    pool.compileInto(folder);
    String race = pool.catcher.test();

    Launch run =
        Launch.java(
            folder,
            List.of(
                "-cp",
                folder + File.pathSeparator + System.getProperty("jar"),
                Main.class.getName()),
            "--pool",
            pool.catcher.subject(),
            "-time",
            "1000",
            "--patience",
            "1",
            "-t",
            "\\." + race + "$");

    run.out()
        .lines()
        .filter(line -> line.contains("Seen:"))
        .forEach(line -> System.out.println(pool + line));
    assertThat(run.exitCode()).as("%s", run).isOne();
    assertThat(run.out())
        .contains("VIOLATION " + race)
        .containsPattern("Seen: +\".*\" in [\\d,]+ of");
  }
}
