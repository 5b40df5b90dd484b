package dev.poolbench.stress;

import dev.poolbench.stress.run.RaceRunner;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** Fails, rather than skips, where the races cannot run: a green build must mean that they did. */
final class TwoCpus implements BeforeAllCallback {
  @Override
  public void beforeAll(ExtensionContext context) {
    RaceRunner.obstacle()
        .ifPresent(
            reason -> {
              throw new AssertionError(reason + ". Pass -DskipRaces to build without them.");
            });
  }
}
