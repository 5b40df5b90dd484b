package dev.poolbench.contenders;

import static org.assertj.core.api.Assertions.assertThat;

import dev.poolbench.testkit.PolicyType;
import dev.poolbench.testkit.PoolConfig;
import dev.poolbench.testkit.PoolFactory;
import dev.poolbench.testkit.PoolType;
import dev.poolbench.testkit.Pools;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.LinkedBlockingQueue;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The lists that testkit was released with give what today's lists give. */
@SuppressWarnings("deprecation")
class ReleasedNamesTest {
  @ParameterizedTest
  @EnumSource
  void pool(PoolType released) {
    BuiltInPool current = BuiltInPool.valueOf(released.name());

    assertThat(Pools.named(released.label())).isSameAs(released);
    assertThat(released.features()).isEqualTo(current.features());
    assertThat(whatComesOf(released)).isEqualTo(whatComesOf(current));
  }

  @ParameterizedTest
  @EnumSource
  void policy(PolicyType released) {
    assertThat(released.create()).hasSameClassAs(BuiltInPolicy.valueOf(released.name()).create());
  }

  private static Object whatComesOf(PoolFactory pool) {
    try {
      ExecutorService executor = pool.create(new PoolConfig(1, 1, new LinkedBlockingQueue<>()));
      executor.shutdown();
      return executor.getClass();
    } catch (UnsupportedOperationException onThisJava) {
      return onThisJava.getMessage();
    }
  }
}
