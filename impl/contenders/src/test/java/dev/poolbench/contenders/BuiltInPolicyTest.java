package dev.poolbench.contenders;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BuiltInPolicyTest {
  /** Stored results hold these labels, so each must keep its meaning. */
  @ParameterizedTest
  @CsvSource({
    "abort, .*[$]AbortPolicy@.*",
    "caller-runs, .*[$]CallerRunsPolicy@.*",
    "discard, .*[$]DiscardPolicy@.*",
    "discard-oldest, .*[$]DiscardOldestPolicy@.*",
    "safe-caller-runs, caller-runs",
    "safe-discard, discard",
    "safe-discard-oldest, discard-oldest",
    "block, block:PT10S"
  })
  void label_givesItsHandler(String label, String handler) {
    assertThat(BuiltInPolicy.named(label).create()).asString().matches(handler);
  }
}
