package dev.poolbench.sizer.load;

import java.time.Duration;

/** The CPU time of all this JVM's threads. */
public final class ProcessCpu {
  private ProcessCpu() {}

  public static Duration soFar() {
    return ProcessHandle.current().info().totalCpuDuration().orElse(Duration.ZERO);
  }
}
