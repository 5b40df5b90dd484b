package dev.poolbench.cli;

import dev.poolbench.measure.model.BadInputException;
import dev.poolbench.testkit.Pools;
import java.io.IOException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Lets a command find a user's own executor. */
final class ClassPathOption {
  @Option(
      names = "--class-path",
      paramLabel = "PATH",
      description = "Folders and jars that hold a pool or queue that is named by its class.")
  private @Nullable String classPath;

  void apply() throws IOException {
    try {
      if (classPath != null) {
        Pools.addToClassPath(classPath);
      }
    } catch (IllegalArgumentException e) {
      throw new BadInputException(String.valueOf(e.getMessage()));
    }
  }
}
