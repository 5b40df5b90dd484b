package dev.poolbench.stress.run;

import static java.util.stream.Collectors.joining;

import dev.poolbench.stress.fork.RaceTimeout;
import dev.poolbench.stress.run.CheckFinding.Verdict;
import dev.poolbench.testkit.Thrown;
import dev.poolbench.testkit.contract.Scenario;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.openjdk.jcstress.annotations.Expect;
import org.openjdk.jcstress.infra.Status;
import org.openjdk.jcstress.infra.TestInfo;
import org.openjdk.jcstress.infra.collectors.TestResult;
import org.openjdk.jcstress.infra.grading.GradingResult;
import org.openjdk.jcstress.infra.runners.TestList;

/** One jcstress test, and how to read its result. */
public record Race(String className, String rule, Set<Enum<?>> needs) {
  public static List<Race> all() {
    return TestList.tests().stream().sorted().map(TestList::getInfo).map(Race::of).toList();
  }

  private static Race of(TestInfo info) {
    try {
      Class<?> race = Class.forName(info.binaryName(), false, Race.class.getClassLoader());
      return new Race(info.name(), info.description(), Scenario.needsOf(race));
    } catch (ClassNotFoundException e) {
      throw new IllegalStateException("jcstress lists a race that is not in the jar", e);
    }
  }

  public String name() {
    return className.substring(className.lastIndexOf('.') + 1);
  }

  /** Whether it tests an executor, and not a queue. */
  public boolean isOnPool() {
    return className.contains(".stress.pool.");
  }

  /** Whether it tests a pool from the library's builder. */
  boolean isOnBuilder() {
    return className.contains(".stress.pool.builder.");
  }

  /**
   * Passes only on evidence: jcstress itself exits 0 for a test that it skipped.
   *
   * @param strict whether the JDK's known differences, marked as interesting, are violations too
   */
  public CheckFinding judge(@Nullable TestResult result, boolean strict) {
    if (result == null) {
      return CheckFinding.unfinished(
          name(), rule, "jcstress skipped this race, or its fork ended without a result");
    }
    if (result.status() != Status.NORMAL) {
      return CheckFinding.unfinished(name(), rule, causeOf(result));
    }
    if (result.getTotalCount() == 0) {
      return CheckFinding.unfinished(name(), rule, "jcstress took no samples");
    }
    String forbidden = seen(result, Expect.FORBIDDEN);
    String asInJdk = seen(result, Expect.ACCEPTABLE_INTERESTING);
    if (!forbidden.isEmpty()) {
      return found(Verdict.VIOLATION, forbidden);
    }
    if (!asInJdk.isEmpty()) {
      return found(strict ? Verdict.VIOLATION : Verdict.NOTE, asInJdk);
    }
    return found(Verdict.PASS, "%,d samples".formatted(result.getTotalCount()));
  }

  private CheckFinding found(Verdict verdict, String evidence) {
    return new CheckFinding(name(), verdict, rule, evidence);
  }

  private static String seen(TestResult result, Expect expect) {
    return result.grading().gradingResults.values().stream()
        .filter(outcome -> outcome.expect == expect && outcome.count > 0)
        .map(outcome -> describe(outcome, result.getTotalCount()))
        .collect(joining("; "));
  }

  private static String describe(GradingResult outcome, long samples) {
    boolean listed = !outcome.description.startsWith("No default case");
    return "\"%s\" in %,d of %,d samples".formatted(outcome.id, outcome.count, samples)
        + (listed ? " (" + outcome.description + ")" : "");
  }

  private static String causeOf(TestResult result) {
    if (result.status() == Status.TIMEOUT_ERROR || result.getVmErr().contains(RaceTimeout.HANG)) {
      return RaceTimeout.HANG + "; seen once, which ended the race";
    }
    List<String> lines =
        Stream.concat(result.getMessages().stream(), result.getVmErr().stream())
            .flatMap(String::lines)
            .toList();
    return Thrown.describeFirstIn(String.join("\n", lines))
            .orElse(result.status() + " " + lines.stream().findFirst().orElse(""))
        + "; seen once, which ended the race";
  }
}
