package dev.poolbench.sizer.trace;

import java.util.HashMap;
import java.util.Map;

/**
 * Tells JMeter's requests from the rows that would count them twice: a sub-sample, such as a
 * redirect, and a transaction that sums up others. It must see the rows in the file's order.
 */
final class JmeterSamples {
  private static final String TRANSACTION = "Number of samples in transaction";

  /** JMeter rounds its times to milliseconds. */
  private static final double ROUNDING_NANOS = 1.5e6;

  private record Request(String label, double endNanos) {}

  private final Map<String, Request> latestByThread = new HashMap<>();

  boolean isRequest(String thread, String label, String message, double start, double duration) {
    Request parent = latestByThread.get(thread);
    // A request of its own may have such a label too, but then it comes after the other's end.
    boolean isPart =
        parent != null
            && label.startsWith(parent.label())
            && label.substring(parent.label().length()).matches("(-\\d+)+")
            && start + duration < parent.endNanos() + ROUNDING_NANOS;
    if (isPart || message.startsWith(TRANSACTION)) {
      return false;
    }
    latestByThread.put(thread, new Request(label, start + duration));
    return true;
  }
}
