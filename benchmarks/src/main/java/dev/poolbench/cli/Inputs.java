package dev.poolbench.cli;

import dev.poolbench.measure.io.ResultFiles;
import dev.poolbench.measure.model.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Reads the results that a command is given. */
final class Inputs {
  private Inputs() {}

  /** Subfolders are repeated runs, which the two that a gate leaves are not. */
  static Run read(Path input) throws IOException {
    Path base = input.resolve(JarGate.BASE);
    Path candidate = input.resolve(JarGate.CANDIDATE);
    Run run = ResultFiles.read(input);
    if (Files.isDirectory(base) && Files.isDirectory(candidate)) {
      System.err.printf(
          "Warning: %s holds both sides of a gate, which are merged here. To compare them, give %s and %s.%n",
          input, base, candidate);
    }
    return run;
  }
}
