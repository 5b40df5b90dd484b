package dev.poolbench.cli;

import dev.poolbench.testkit.PoolConfig;
import dev.poolbench.testkit.PoolFactory;
import java.io.File;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.stream.IntStream;

/** Executors that a user could name on the command line. */
public final class UsersPools {
  private UsersPools() {}

  /** Fails with more than one worker. */
  public static final class Throws implements PoolFactory {
    @Override
    public ExecutorService create(PoolConfig config) {
      if (config.max() > 1) {
        throw new IllegalStateException("planted");
      }
      return Executors.newSingleThreadExecutor();
    }
  }

  /** Works in the first few forks. In the next it makes a folder named stalled, and hangs. */
  public static final class Stalls implements PoolFactory {
    private static boolean works;

    @Override
    public ExecutorService create(PoolConfig config) {
      works =
          works
              || IntStream.range(0, Integer.getInteger("fine", 1))
                  .anyMatch(fork -> new File("fork" + fork).mkdir());
      if (!works && new File("stalled").mkdir()) {
        new Semaphore(0).acquireUninterruptibly();
      }
      return Executors.newSingleThreadExecutor();
    }
  }
}
