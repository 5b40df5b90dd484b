package dev.poolbench.testkit;

import java.util.SplittableRandom;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * Many short lives of a pool, each under every kind of abuse at once. For a long run:
 *
 * <pre>
 * mvn test -pl impl/testkit -am -Dtest=SoakTest -Dsurefire.failIfNoSpecifiedTests=false -Dsoak.tasks=100000000
 * </pre>
 */
class SoakTest {
  private static final long TASKS_TO_RUN = Long.getLong("soak.tasks", 500_000);
  private static final long SEED = Long.getLong("soak.seed", 1);

  @ParameterizedTest
  @EnumSource(names = {"CAS", "LOCK", "SPLIT", "JDK"})
  void noTaskIsLostOrRepeated_andNoThreadLeaks(PoolType type) throws Exception {
    SplittableRandom random = new SplittableRandom(SEED);
    long ran = 0;
    int lives = 0;
    while (ran < TASKS_TO_RUN) {
      ran += new AbusedPool(type, random.split()).live();
      lives++;
    }
    System.out.printf("%s ran %,d tasks in %,d lives, seed %d%n", type.label(), ran, lives, SEED);
  }
}
