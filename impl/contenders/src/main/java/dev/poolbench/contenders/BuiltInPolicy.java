package dev.poolbench.contenders;

import dev.poolbench.reject.RejectionPolicy;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.RejectedExecutionHandler;
import java.util.stream.Stream;

/**
 * A value of the {@code policy} parameter. The benchmarks compare the JDK's handlers with ours, so
 * here a plain label means the JDK's handler if there is one, and ours then has {@code safe-} in
 * front.
 *
 * @param fromJdk whether the handler is the JDK's
 */
public record BuiltInPolicy(RejectionPolicy kind, boolean fromJdk) {
  private static final Duration BLOCK_TIMEOUT = Duration.ofSeconds(10);

  /** The JDK's four, then ours. We have no abort of our own. */
  public static List<BuiltInPolicy> all() {
    return Stream.concat(
            Stream.of(RejectionPolicy.values())
                .filter(kind -> kind.jdkHandler().isPresent())
                .map(kind -> new BuiltInPolicy(kind, /* fromJdk= */ true)),
            Stream.of(RejectionPolicy.values())
                .filter(kind -> kind != RejectionPolicy.ABORT)
                .map(kind -> new BuiltInPolicy(kind, /* fromJdk= */ false)))
        .toList();
  }

  public static List<String> labels() {
    return all().stream().map(BuiltInPolicy::label).toList();
  }

  /**
   * Finds a policy by its label.
   *
   * @throws IllegalArgumentException listing the valid labels, if there is none such
   */
  public static BuiltInPolicy named(String label) {
    if (!labels().contains(label)) {
      throw new IllegalArgumentException(
          "'" + label + "' is not one of " + String.join(", ", labels()));
    }
    return all().get(labels().indexOf(label));
  }

  public String label() {
    return (fromJdk || kind.jdkHandler().isEmpty() ? "" : "safe-") + kind.label();
  }

  public boolean isJdks(RejectionPolicy policy) {
    return fromJdk && kind == policy;
  }

  public RejectedExecutionHandler create() {
    return fromJdk ? kind.jdkHandler().orElseThrow() : kind.handler(BLOCK_TIMEOUT);
  }
}
