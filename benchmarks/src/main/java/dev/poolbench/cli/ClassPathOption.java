package dev.poolbench.cli;

import dev.poolbench.measure.model.BadInputException;
import dev.poolbench.testkit.Pools;
import java.io.IOException;
import java.net.URLClassLoader;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Lets a command find a user's own executor. */
final class ClassPathOption {
  @Option(
      names = "--class-path",
      paramLabel = "PATH",
      description = "Folders and jars that hold what is named by its class, and all that it needs.")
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

  /** After {@link #apply}, a loader that sees none of our libraries, whose versions may differ. */
  ClassLoader alone() {
    ClassLoader jdk = ClassLoader.getPlatformClassLoader();
    return Thread.currentThread().getContextClassLoader() instanceof URLClassLoader users
        ? new URLClassLoader(users.getURLs(), jdk)
        : jdk;
  }
}
