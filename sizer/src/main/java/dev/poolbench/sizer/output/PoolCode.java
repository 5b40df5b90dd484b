package dev.poolbench.sizer.output;

import dev.poolbench.contenders.BuiltInPool;
import dev.poolbench.sizer.search.PoolSizes;
import dev.poolbench.sizer.search.SizingAdvice;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Java to paste, a line for each pool. */
public record PoolCode(List<String> poolbench, List<String> jdk) {
  /** What the builder makes unless it is given a variant. */
  public static final BuiltInPool BUILDERS_POOL = BuiltInPool.CAS;

  public static PoolCode of(SizingAdvice advice, PoolSizes sizes, String poolName) {
    String variant =
        BuiltInPool.ours().stream()
                .anyMatch(ours -> ours != BUILDERS_POOL && ours.label().equals(poolName))
            ? ".variant(Variant." + poolName.toUpperCase(Locale.ROOT) + ")"
            : "";
    List<String> poolbench = new ArrayList<>();
    List<String> jdk = new ArrayList<>();
    for (int pool = 0; pool < sizes.pools().size(); pool++) {
      PoolSizes.Size size = sizes.pools().get(pool);
      boolean alone = sizes.pools().size() == 1;
      String variable = alone ? "pool" : "pool" + (pool + 1);
      // A kind is the user's text, and must not become code.
      String name = advice.nameOf(pool).replaceAll("[^\\p{L}\\p{N}]+", "-");
      poolbench.add(
          "ThreadPool %s = ThreadPool.builder()%s%s.size(%d).queueCapacity(%d).build();"
              .formatted(
                  variable,
                  alone ? "" : ".name(\"" + name + "\")",
                  variant,
                  size.workers(),
                  size.capacity()));
      jdk.add(
          "ThreadPoolExecutor %s = new ThreadPoolExecutor(%d, %d, 60, TimeUnit.SECONDS, new LinkedBlockingQueue<>(%d));%s"
              .formatted(
                  variable,
                  size.workers(),
                  size.workers(),
                  size.capacity(),
                  alone ? "" : " // " + name));
    }
    return new PoolCode(poolbench, jdk);
  }
}
