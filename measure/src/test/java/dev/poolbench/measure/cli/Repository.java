package dev.poolbench.measure.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A git repository for a test. Programs run in it, and their output is kept outside. */
record Repository(Path folder) {
  static Repository create(Path folder) throws Exception {
    Repository repository = new Repository(Files.createDirectories(folder));
    repository.git("init", "--initial-branch=main");
    return repository;
  }

  /** Returns what git printed, and fails the test if git fails. */
  String git(String... arguments) throws Exception {
    Invocation git = tryGit(arguments);
    assertThat(git.exitCode()).as(git.err()).isZero();
    return git.out().strip();
  }

  Invocation tryGit(String... arguments) throws Exception {
    List<String> command =
        new ArrayList<>(
            List.of(
                "git",
                "-c",
                "user.name=test",
                "-c",
                "user.email=test@invalid",
                "-c",
                "commit.gpgsign=false"));
    command.addAll(List.of(arguments));
    return Invocation.ofProgram(folder, command);
  }

  void commit(String file, String text, String message) throws Exception {
    Files.writeString(folder.resolve(file), text);
    git("add", file);
    git("commit", "--allow-empty", "--message", message);
  }
}
