package dev.poolbench.testkit.contract.pool;

import static java.util.concurrent.TimeUnit.HOURS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.poolbench.contenders.BuiltInPolicy;
import dev.poolbench.contenders.BuiltInPool;
import dev.poolbench.contenders.BuiltInQueue;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs seeded random calls on one of our pools and on the JDK's, and compares after each. */
class DifferentialTest {
  private static final int SEEDS = Integer.getInteger("differential.seeds", 8);
  private static final int STEPS = 50;

  private record Call(String name, Function<SteppedPool, Object> action) {}

  static Stream<Arguments> poolsAndQueues() {
    return BuiltInPool.ours().stream()
        .flatMap(pool -> Stream.of(BuiltInQueue.values()).map(queue -> Arguments.of(pool, queue)));
  }

  @ParameterizedTest
  @MethodSource("poolsAndQueues")
  void randomCalls_matchTheJdk(BuiltInPool type, BuiltInQueue queue) {
    for (int i = 0; i < SEEDS; i++) {
      long seed = (type.label() + queue.label()).hashCode() * 1_000L + i;
      Random random = new Random(seed);
      int core = random.nextInt(3);
      int max = core + 1 + random.nextInt(2);
      List<String> history = new ArrayList<>(List.of("seed " + seed, core + ".." + max));
      try (SteppedPool ours = new SteppedPool(type, queue, core, max);
          SteppedPool reference = new SteppedPool(BuiltInPool.JDK, queue, core, max)) {
        for (int step = 0; step < STEPS; step++) {
          Call call = randomCall(random, queue, step);
          history.add(call.name());
          assertThat(ours.run(call.action()))
              .as("%s", history)
              .isEqualTo(reference.run(call.action()));
        }
      }
    }
  }

  private static Call randomCall(Random random, BuiltInQueue queue, int step) {
    int size = random.nextInt(6) - 1;
    int pick = random.nextInt(8);
    // The JDK's discard-oldest, which is listed last, overflows the stack on a synchronous queue.
    BuiltInPolicy policy = BuiltInPolicy.all().get(pick % (queue.holdsTasks() ? 4 : 3));
    // Shutdowns come late, or most of a sequence would be run on a dead pool.
    return switch (random.nextInt(step < STEPS * 2 / 3 ? 22 : 25)) {
      case 0, 1, 2, 3 -> new Call("finish " + pick, p -> p.finish(pick, false));
      case 4 -> new Call("fail " + pick, p -> p.finish(pick, true));
      case 5 -> new Call("remove " + pick, p -> p.remove(pick));
      case 6 -> new Call("cancel " + pick, p -> p.cancel(pick));
      case 7 -> command("purge", ThreadPoolExecutor::purge);
      case 8, 9 -> command("core " + size, pool -> pool.setCorePoolSize(size));
      case 10, 11 -> command("max " + size, pool -> pool.setMaximumPoolSize(size));
      case 12 ->
          pick < 4
              ? new Call("prestart", p -> p.pool.prestartCoreThread())
              : new Call("prestart all", p -> p.pool.prestartAllCoreThreads());
      case 13 ->
          pick < 4
              ? command("time out " + pick, pool -> pool.allowCoreThreadTimeOut(pick < 2))
              : command("keep " + size, pool -> pool.setKeepAliveTime(size * 2L - 1, HOURS));
      case 14 -> command(policy.label(), pool -> pool.setRejectedExecutionHandler(policy.create()));
      case 22, 23 -> command("shutdown", ThreadPoolExecutor::shutdown);
      case 24 -> new Call("shutdownNow", p -> p.pool.shutdownNow().toString());
      default -> new Call("execute", SteppedPool::execute);
    };
  }

  private static Call command(String name, Consumer<ThreadPoolExecutor> action) {
    return new Call(
        name,
        stepped -> {
          action.accept(stepped.pool);
          return "done";
        });
  }
}
