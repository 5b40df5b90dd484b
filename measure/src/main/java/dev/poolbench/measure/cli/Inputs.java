package dev.poolbench.measure.cli;

import dev.poolbench.measure.io.ResultFiles;
import dev.poolbench.measure.model.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Reads the results that a command is given. */
final class Inputs {
  private Inputs() {}

  /** Subfolders are merged as repeated runs, which would mislead for a gate's two sides. */
  static Run read(Path input) throws IOException {
    Path base = input.resolve(GateRun.BASE);
    Path candidate = input.resolve(GateRun.CANDIDATE);
    Run run = ResultFiles.read(input);
    if (Files.isDirectory(base) && Files.isDirectory(candidate)) {
      System.err.printf(
          "Warning: %s holds both sides of a gate, which are merged here. To compare them, give %s and %s.%n",
          input, base, candidate);
    }
    return run;
  }
}
