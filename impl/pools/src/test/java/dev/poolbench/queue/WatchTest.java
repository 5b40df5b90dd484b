package dev.poolbench.queue;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class WatchTest {
  private final Watch watch = new Watch();

  @Test
  void eachRequest_isGoodForOneNap_ofOneWaiter() {
    assertThat(watch.renew(false)).isFalse();

    watch.request();
    assertThat(watch.renew(false)).isTrue();
    watch.request();
    assertThat(watch.renew(false)).as("a second waiter").isFalse();
    assertThat(watch.isHeld()).isTrue();
    assertThat(watch.renew(true)).isTrue();

    assertThat(watch.renew(true)).isFalse();
    assertThat(watch.isHeld()).isFalse();
  }

  @Test
  void withoutNapping_nobodyWatches() {
    watch.allow(false);
    watch.request();

    assertThat(watch.renew(false)).isFalse();
  }

  @Test
  @Timeout(10)
  void watcherThatFindsAnItem_resignsAsItLeaves() throws InterruptedException {
    Waiters waiters = new Waiters(Waiters.Order.NEWEST_FIRST, () -> false, null, null, watch);
    watch.request();

    assertThat(waiters.<String>await(() -> watch.isHeld() ? "item" : null, Waiters.FOREVER))
        .isEqualTo("item");
    assertThat(watch.isHeld()).isFalse();
  }
}
