package dev.poolbench.measure.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** The recipe for {@code git bisect run}, on a project whose build makes a result file. */
@DisabledOnOs(OS.WINDOWS)
class BisectIT {
  @TempDir Path folder;

  @Test
  void bisect_findsTheSlowCommit_pastOneThatDoesNotBuild() throws Exception {
    Repository project = Repository.create(folder.resolve("project"));
    Path good = Files.writeString(folder.resolve("good.json"), TrendCommandTest.json("1", 10));
    for (int commit = 0; commit <= 8; commit++) {
      project.commit(
          "source",
          commit == 4 ? "broken" : TrendCommandTest.json("1", commit < 7 ? 10 : 20),
          "change " + commit);
    }
    project.git("bisect", "start", "HEAD", "HEAD~8");

    Invocation bisect =
        project.tryGit(
            "bisect",
            "run",
            Path.of("../scripts/bisect-step").toAbsolutePath().toString(),
            System.getProperty("jar"),
            good.toString(),
            "! grep -q broken source && cp source built.json",
            "built.json");

    assertThat(bisect.out())
        .as(bisect.err())
        .containsPattern("(?s)is the first .?bad.? commit.*change 7");
    assertThat(project.git("bisect", "log")).containsPattern("# skip: .* change 4");
  }
}
