package dev.poolbench.stress.cli;

import dev.poolbench.contenders.BuiltInPool;
import dev.poolbench.testkit.PoolFactory;
import dev.poolbench.testkit.Pools;
import java.io.File;
import java.io.IOException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Finds the executor that a command line names. */
final class PoolLookup {
  @Option(
      names = "--class-path",
      paramLabel = "PATH",
      description = "Folders and jars that hold your executor and what it needs.")
  private @Nullable String classPath;

  void extendClassPath() throws IOException {
    if (classPath != null) {
      Pools.addToClassPath(classPath);
    }
  }

  PoolFactory find(String name) {
    PoolFactory pool = BuiltInPool.named(name);
    if (pool == BuiltInPool.JETTY) {
      throw new IllegalArgumentException(
          "jetty is not an ExecutorService, so the contract does not apply to it");
    }
    if (pool == BuiltInPool.VIRTUAL) {
      throw new IllegalArgumentException(
          "virtual has no bound on its threads, so the contract does not apply to it");
    }
    return pool;
  }

  /** The command that runs one test again, ready to paste into a shell. */
  String rerun(String arguments, String pool) {
    String jar = System.getProperty("java.class.path").split(File.pathSeparator, -1)[0];
    return "java -jar "
        + quote(jar)
        + " "
        + arguments
        + " --pool "
        + quote(pool)
        + (classPath == null ? "" : " --class-path " + quote(classPath));
  }

  private static String quote(String word) {
    return word.matches("[\\w./:=,+-]+") ? word : "'" + word.replace("'", "'\\''") + "'";
  }
}
