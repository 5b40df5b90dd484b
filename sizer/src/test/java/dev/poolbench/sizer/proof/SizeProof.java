package dev.poolbench.sizer.proof;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * Checks that the advice of {@code size} meets its target without wasting workers. It shares no
 * code with the sizer, so that a mistake in one cannot hide in the other.
 */
public final class SizeProof {
  private SizeProof() {}

  public static void main(String[] args) throws InterruptedException {
    Arguments arguments;
    try {
      arguments = Arguments.parse(List.of(args));
    } catch (IllegalArgumentException e) {
      System.err.println("error: " + e.getMessage());
      System.exit(2);
      return;
    }
    List<Row> rows = new ArrayList<>();
    for (Scenario scenario : arguments.scenarios()) {
      Row row = prove(scenario, arguments.seed());
      System.err.println(row.text());
      rows.add(row);
    }
    System.out.println(Row.header());
    rows.forEach(row -> System.out.println(row.text()));
    System.exit(rows.stream().allMatch(Row::passed) ? 0 : 1);
  }

  private static Row prove(Scenario scenario, long seed) throws InterruptedException {
    Path jar = Path.of(System.getProperty("jar", "benchmarks/target/benchmarks.jar"));
    try (Workload workload = scenario.type().getConstructor().newInstance()) {
      return new Proof(scenario, workload, seed).run(jar, jar.resolveSibling("size-proof"));
    } catch (IOException | ReflectiveOperationException | RuntimeException e) {
      // The other workloads can still tell something.
      e.printStackTrace();
      return Row.withoutResult(scenario, "error: " + e);
    }
  }
}
