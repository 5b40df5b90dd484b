package dev.poolbench.sizer.proof;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Arrays;
import java.util.random.RandomGenerator;

/** Hashes as many bytes as an idle core does in 1 to 2 ms. */
public final class CpuWorkload implements Workload {
  private static final byte[] BLOCK = new byte[16 * 1024];

  /** Each hash feeds the next, so that the compiler cannot drop the work. */
  private static volatile byte[] lastHash = new byte[0];

  private final double blocksPerMilli;

  public CpuWorkload() {
    // The amount of work is fixed from here on, so tasks that share a core take longer.
    int blocks = 50;
    long[] nanos = new long[1000];
    for (int i = 0; i < nanos.length; i++) {
      long start = System.nanoTime();
      new Hash(blocks).run();
      nanos[i] = System.nanoTime() - start;
    }
    Arrays.sort(nanos);
    blocksPerMilli = blocks * 1e6 / nanos[nanos.length / 2];
  }

  @Override
  public Runnable next(RandomGenerator random) {
    return new Hash((int) Math.ceil(random.nextDouble(1, 2) * blocksPerMilli));
  }

  private record Hash(int blocks) implements Runnable {
    @Override
    public void run() {
      try {
        MessageDigest digest = MessageDigest.getInstance("SHA-256");
        digest.update(lastHash);
        for (int i = 0; i < blocks; i++) {
          digest.update(BLOCK);
        }
        lastHash = digest.digest();
      } catch (NoSuchAlgorithmException e) {
        throw new IllegalStateException(e);
      }
    }
  }
}
