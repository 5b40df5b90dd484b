package dev.poolbench.sizer.output;

import dev.poolbench.sizer.choose.PoolSettings;
import dev.poolbench.sizer.search.PoolSizes;
import dev.poolbench.sizer.search.SizingAdvice;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The lines to paste for a plan, in Java and as Spring properties. */
public record PoolCode(
    List<String> poolbench, List<String> jdk, List<String> starter, List<String> boot) {
  public static PoolCode of(SizingAdvice advice, PoolSizes sizes, String poolName) {
    PoolCode code =
        new PoolCode(new ArrayList<>(), new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
    String ours = ExecutorCode.isOurs(poolName) ? poolName : ExecutorCode.BUILDERS_POOL.label();
    boolean alone = sizes.pools().size() == 1;
    for (int pool = 0; pool < sizes.pools().size(); pool++) {
      PoolSizes.Size size = sizes.pools().get(pool);
      if (!size.isBounded()) {
        // That pool brought its own queue, so its trials say nothing of these executors.
        continue;
      }
      String variable = alone ? "pool" : "pool" + (pool + 1);
      // A kind is the user's text, and must not become code.
      Optional<String> name =
          alone
              ? Optional.empty()
              : Optional.of(advice.nameOf(pool).replaceAll("[^\\p{L}\\p{N}]+", "-"));
      ExecutorCode built =
          new ExecutorCode(
              PoolSettings.of(ours, "task", SizingAdvice.POLICY, size), variable, name);
      ExecutorCode plain =
          new ExecutorCode(
              PoolSettings.of("jdk", "linked", SizingAdvice.POLICY, size), variable, name);
      code.poolbench.addAll(built.java());
      code.jdk.addAll(plain.java());
      code.starter.addAll(built.spring());
      code.boot.addAll(plain.spring());
    }
    return code;
  }

  /** Those that have lines, by their headings. */
  public Map<String, List<String>> sections() {
    Map<String, List<String>> sections = new LinkedHashMap<>();
    sections.put("With poolbench", poolbench);
    sections.put("With the JDK alone", jdk);
    sections.put("With poolbench's Spring Boot starter", starter);
    sections.put("With Spring Boot alone", boot);
    sections.values().removeIf(List::isEmpty);
    return sections;
  }
}
