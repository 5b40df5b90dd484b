package dev.poolbench.stress.cli;

import static java.util.Objects.requireNonNull;

import dev.poolbench.contenders.BuiltInPool;
import dev.poolbench.stress.run.ClassOrigin;
import dev.poolbench.stress.run.PoolCandidate;
import dev.poolbench.testkit.PoolConfig;
import dev.poolbench.testkit.PoolFactory;
import dev.poolbench.testkit.UsersClassPath;
import dev.poolbench.testkit.contract.BackgroundCall;
import java.io.File;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Finds the classes that a command line names. */
final class CandidateLookup {
  @Option(
      names = "--class-path",
      paramLabel = "PATH",
      description = "Folders and jars that hold your class and what it needs.")
  private @Nullable String classPath;

  void useClassPath() {
    UsersClassPath.use(classPath);
  }

  static PoolCandidate pool(String name, Duration timeout) throws InterruptedException {
    PoolFactory pool;
    try {
      pool = BuiltInPool.named(name);
    } catch (IllegalArgumentException e) {
      throw unconstructable(name, String.valueOf(e.getMessage()));
    }
    if (pool == BuiltInPool.JETTY) {
      throw new IllegalArgumentException(
          "jetty is not an ExecutorService, so the contract does not apply to it");
    }
    if (pool == BuiltInPool.VIRTUAL) {
      throw new IllegalArgumentException(
          "virtual has no bound on its threads, so the contract does not apply to it");
    }
    ExecutorService sample =
        UsersClassPath.within(
                UsersClassPath.contextFor(List.of(name)), () -> tryOne(name, pool, timeout))
            .orElse(null);
    return new PoolCandidate(
        name,
        pool,
        pool instanceof BuiltInPool ? ClassOrigin.BUILT_IN : ClassOrigin.of(name, sample));
  }

  /** Otherwise every rule would be blamed for the one failure. */
  private static Optional<ExecutorService> tryOne(String name, PoolFactory pool, Duration timeout)
      throws InterruptedException {
    PoolConfig config = new PoolConfig(1, 1, new LinkedBlockingQueue<>());
    try {
      ExecutorService made =
          new BackgroundCall<>(() -> requireNonNull(pool.create(config), "create returned null"))
              .result("it is made", timeout);
      var unused = new BackgroundCall<>(made::shutdownNow);
      return Optional.of(made);
    } catch (AssertionError e) {
      // A hang is left to the tests, as it may only be a slow first call.
      if (!(e.getCause() instanceof TimeoutException)) {
        throw unconstructable(name, name + " could not make an executor: " + e.getMessage());
      }
      return Optional.empty();
    }
  }

  private static RuntimeException unconstructable(String name, String cause) {
    try {
      Class<?> type = UsersClassPath.load(name);
      if (ExecutorService.class.isAssignableFrom(type)) {
        return new NeedsFactoryException(cause, type);
      }
    } catch (ClassNotFoundException | LinkageError noFactoryWouldHelp) {
      // The cause says so already.
    }
    return new IllegalArgumentException(cause);
  }

  /** The command that runs one test again, ready to paste into a shell. */
  String rerun(String arguments, String flag, String name) {
    String jar = System.getProperty("java.class.path").split(File.pathSeparator, -1)[0];
    return String.join(" ", "java -jar", quote(jar), arguments, flag, quote(name))
        + (classPath == null ? "" : " --class-path " + quote(classPath));
  }

  private static String quote(String word) {
    return word.matches("[\\w./:=,+-]+") ? word : "'" + word.replace("'", "'\\''") + "'";
  }
}
