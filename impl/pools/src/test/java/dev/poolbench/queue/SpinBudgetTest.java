package dev.poolbench.queue;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.google.common.testing.SerializableTester;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SpinBudgetTest {
  private static final int WAITS = 20_000;

  private long taken;
  private SpinBudget budget = new SpinBudget(() -> taken);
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

  @Test
  void aQueuesSetting_reachesItsBudget_andThatOfItsSerializedCopy() throws Exception {
    java.lang.reflect.Field itsBudget = WaitingQueue.class.getDeclaredField("spinBudget");
    itsBudget.setAccessible(true);
    TaskQueue<String> queue = new TaskQueue<>();
    queue.setSpinning(false);

    budget = (SpinBudget) itsBudget.get(SerializableTester.reserialize(queue));
    assertThat(waitsThatSpin("item")).isZero();

    queue.setSpinning(true);
    budget = (SpinBudget) itsBudget.get(queue);
    assertThat(waitsThatSpin("item") > 0).isEqualTo(Backoff.MULTIPLE_CPUS);
  }

  @Test
  void anEmptyAccount_paysForThreeFruitlessSpinsInEvery303Waits() {
    assumeTrue(Backoff.MULTIPLE_CPUS);

    assertThat(IntStream.range(0, 700).filter(wait -> spins(null)))
        .containsExactly(300, 301, 302, 603, 604, 605);
  }

  @Test
  void aLongBurst_paysForOneSpin_butShortOnesDoNotAddUp() {
    assumeTrue(Backoff.MULTIPLE_CPUS);
    for (int burst = 0; burst < 10; burst++) {
      taken += SpinBudget.LONG_BURST - 1;
      assertThat(spins(null)).isFalse();
    }
    budget = new SpinBudget(() -> taken);

    assertThat(IntStream.range(0, 100).filter(wait -> spins(null))).containsExactly(0);
  }

  @Test
  void aFullAccount_paysForAtMostTenFruitlessSpins() {
    waitsThatSpin("item");

    assertThat(IntStream.range(0, 100).filter(wait -> spins(null)).count()).isLessThanOrEqualTo(10);
  }

  @Test
  void aSpin_stopsAtTheFirstItem_orAtItsTimeout() {
    assumeTrue(Backoff.MULTIPLE_CPUS);
    IntStream.range(0, 300).forEach(wait -> spins(null));
    AtomicInteger attempts = new AtomicInteger();

    assertThat(budget.spin(() -> attempts.incrementAndGet() == 3 ? "item" : null, Waiters.FOREVER))
        .isEqualTo("item");
    assertThat(attempts).hasValue(3);
    assertThat(budget.spin(() -> attempts.incrementAndGet() == 12 ? "late" : null, 0)).isNull();
    assertThat(attempts).hasValue(3 + 8);
  }

  @Test
  void headStart_returnsWhatItsAttemptFound() {
    assertThat(budget.afterHeadStart(() -> "item", () -> true)).isEqualTo("item");
    assertThat(budget.<String>afterHeadStart(() -> null, () -> true)).isNull();
  }

  private int waitsThatSpin(String found) {
    return (int) IntStream.range(0, WAITS).filter(wait -> spins(found)).count();
  }

  private boolean spins(String found) {
    spun = false;
    budget.spin(
        () -> {
          spun = true;
          return found;
        },
        Waiters.FOREVER);
    return spun;
  }
}
