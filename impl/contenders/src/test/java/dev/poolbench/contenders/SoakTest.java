package dev.poolbench.contenders;

import java.util.SplittableRandom;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Many short lives of a pool, each under every kind of abuse at once. For a long run:
 *
 * <pre>
 * ./mvnw test -pl impl/contenders -am -Dtest=SoakTest -Dsurefire.failIfNoSpecifiedTests=false -Dsoak.tasks=100000000
 * </pre>
 */
class SoakTest {
  private static final long TASKS_TO_RUN = Long.getLong("soak.tasks", 500_000);
  private static final long SEED = Long.getLong("soak.seed", 1);

  @ParameterizedTest
  @MethodSource("dev.poolbench.contenders.BuiltInPool#dropIns")
  void noTaskIsLostOrRepeated_andNoThreadLeaks(BuiltInPool type) throws Exception {
    SplittableRandom random = new SplittableRandom(SEED);
    long ran = 0;
    int lives = 0;
    while (ran < TASKS_TO_RUN) {
      ran += new SoakedPool(type, random.split()).live();
      lives++;
    }
    System.out.printf("%s ran %,d tasks in %,d lives, seed %d%n", type.label(), ran, lives, SEED);
  }
}
