package dev.poolbench.queue;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class SpinBudgetTest {
  private static final int WAITS = 20_000;

  private final SpinBudget budget = new SpinBudget();
  private boolean spun;

  @Test
  void whenSpinsFindNothing_fewWaitsSpin() {
    assertThat(waitsThatSpin(null)).isLessThan(WAITS / 50);
  }

  @Test
  void whenSpinsPay_mostWaitsSpin_exceptOnOneCpu() {
    boolean oneCpu = Runtime.getRuntime().availableProcessors() == 1;
    assertThat(waitsThatSpin("item")).isBetween(oneCpu ? 0 : WAITS / 2, oneCpu ? 0 : WAITS);
  }

  @Test
  void whenForbidden_noWaitSpins() {
    budget.allow(false);
    assertThat(waitsThatSpin("item")).isZero();
  }

  private int waitsThatSpin(String found) {
    int count = 0;
    for (int i = 0; i < WAITS; i++) {
      spun = false;
      budget.spin(
          () -> {
            spun = true;
            return found;
          },
          Waiters.FOREVER);
      count += spun ? 1 : 0;
    }
    return count;
  }
}
