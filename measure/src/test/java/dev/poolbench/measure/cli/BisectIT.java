package dev.poolbench.measure.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** The recipe for {@code git bisect run}, on a project whose build makes a result file. */
@DisabledOnOs(OS.WINDOWS)
class BisectIT {
  @TempDir Path folder;

  private Invocation git(String... arguments) throws Exception {
    List<String> command =
        new ArrayList<>(
            List.of(
                "git",
                "-C",
                "project",
                "-c",
                "user.name=test",
                "-c",
                "user.email=test@invalid",
                "-c",
                "commit.gpgsign=false"));
    command.addAll(List.of(arguments));
    return Invocation.ofProgram(folder, command);
  }

  @Test
  void bisect_findsTheSlowCommit_pastOneThatDoesNotBuild() throws Exception {
    Path source = Files.createDirectory(folder.resolve("project")).resolve("source");
    Path good = Files.writeString(folder.resolve("good.json"), TrendCommandTest.json("1", 10));
    git("init");
    for (int commit = 0; commit <= 8; commit++) {
      Files.writeString(
          source, commit == 4 ? "broken" : TrendCommandTest.json("1", commit < 7 ? 10 : 20));
      git("add", "source");
      git("commit", "--allow-empty", "--message", "change " + commit);
    }
    git("bisect", "start", "HEAD", "HEAD~8");

    Invocation bisect =
        git(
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
    assertThat(git("bisect", "log").out()).containsPattern("# skip: .* change 4");
  }
}
