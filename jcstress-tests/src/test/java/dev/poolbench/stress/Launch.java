package dev.poolbench.stress;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A program that has been run to its end. */
record Launch(int exitCode, String out, String err) {
  static Launch of(Path folder, List<String> command) throws IOException, InterruptedException {
    Path out = Files.createTempFile(folder, "out", ".txt");
    Path err = Files.createTempFile(folder, "err", ".txt");
    int exitCode =
        new ProcessBuilder(command)
            .directory(folder.toFile())
            .redirectOutput(out.toFile())
            .redirectError(err.toFile())
            .start()
            .waitFor();
    return new Launch(exitCode, Files.readString(out), Files.readString(err));
  }

  static Launch java(Path folder, List<String> javaArguments, String... arguments)
      throws IOException, InterruptedException {
    List<String> command = new ArrayList<>(javaArguments);
    command.add(0, Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(List.of(arguments));
    return of(folder, command);
  }

  /** Runs the jar that this module has just built. */
  static Launch jar(Path folder, String... arguments) throws IOException, InterruptedException {
    return java(folder, List.of("-jar", System.getProperty("jar")), arguments);
  }

  /** Pastes the first command that this run offered into a shell. */
  Launch rerun(Path folder) throws IOException, InterruptedException {
    String line = out.lines().filter(each -> each.contains("Rerun: ")).findFirst().orElseThrow();
    return of(folder, List.of("sh", "-c", line.replace("Rerun: ", "")));
  }

  @Override
  public String toString() {
    return out + err;
  }
}
