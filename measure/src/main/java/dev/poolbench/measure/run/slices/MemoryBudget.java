package dev.poolbench.measure.run.slices;

import com.sun.management.OperatingSystemMXBean;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;

/** How much memory the live JVMs may have, and how much one takes. */
public final class MemoryBudget {
  /** A JVM's code, stacks and collector, and the JMH host that forked it. */
  private static final long BESIDE_THE_HEAP = 256L << 20;

  private static final Path LINUX_MEMORY = Path.of("/proc/meminfo");

  private MemoryBudget() {}

  /** Three quarters of the machine or container, or less if Linux says that less is available. */
  public static long available() throws IOException {
    long share =
        ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class).getTotalMemorySize()
            / 4
            * 3;
    if (!Files.isReadable(LINUX_MEMORY)) {
      return share;
    }
    return Files.readAllLines(LINUX_MEMORY).stream()
        .filter(line -> line.startsWith("MemAvailable:"))
        .mapToLong(line -> 1024 * Long.parseLong(line.replaceAll("\\D", "")))
        .reduce(share, Math::min);
  }

  public static long ofJvm(long heap) {
    return heap + BESIDE_THE_HEAP;
  }
}
