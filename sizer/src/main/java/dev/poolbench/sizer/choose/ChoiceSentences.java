package dev.poolbench.sizer.choose;

import dev.poolbench.measure.compare.Estimator;
import dev.poolbench.measure.compare.Ratio;
import dev.poolbench.measure.model.Row;
import dev.poolbench.measure.report.Figures;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.stream.Stream;

/** Says what the user's executor gives, what the best one gives, and what makes the difference. */
final class ChoiceSentences {
  private final List<Standing> ranked;
  private final Standing best;
  private final Optional<Standing> current;

  private ChoiceSentences(List<Standing> ranked) {
    this.ranked = ranked;
    best = ranked.get(0);
    current = ranked.stream().filter(it -> it.contender().isCurrent()).findFirst();
  }

  static String of(List<Standing> ranked) {
    ChoiceSentences sentences = new ChoiceSentences(ranked);
    return String.join(
        " ",
        Stream.of(sentences.verdict(), sentences.pools(), sentences.overload())
            .flatMap(List::stream)
            .toList());
  }

  private List<String> verdict() {
    List<String> sentences = new ArrayList<>();
    current.ifPresent(
        yours ->
            sentences.add(
                "Your executor gives %s, and %s.".formatted(gives(yours), judged(yours))));
    if (!best.meetsTarget()) {
      sentences.add(
          "No contender meets the target. The closest is %s, which gives %s."
              .formatted(best.settings().describe(), gives(best)));
    } else if (best.contender().isCurrent()) {
      sentences.add("No contender is measurably better, so keep what you have.");
    } else {
      sentences.add(
          "Take %s. It gives %s, and %s."
              .formatted(best.settings().describe(), gives(best), judged(best)));
      current.ifPresent(yours -> sentences.add("The difference comes from " + cause(yours) + "."));
    }
    return sentences;
  }

  private static String gives(Standing it) {
    return "a p99 of %s with %s rejected".formatted(p99(it.given()), rejected(it.given()));
  }

  private static String judged(Standing it) {
    if (it.given().deadlocked() || it.overload().deadlocked()) {
      return it.given().deadlocked() ? "deadlocks" : "deadlocks under overload";
    }
    if (!it.meetsTarget()) {
      return "misses the target";
    }
    return "meets the target"
        + (it.given().meetsTargetOverAllRounds() ? "" : " in all rounds but one");
  }

  /** For a class, the JDK's pool stands in. */
  private static boolean hasPoolOf(Standing yours, Standing other) {
    return yours.contender().instance() == null
        ? other.settings().hasPoolOf(yours.settings())
        : other.contender().isCurrent() || other.settings().name().equals("jdk/linked");
  }

  /** Ties go to the contender that changes least, so a change of pool or policy was needed. */
  private String cause(Standing yours) {
    PoolSettings now = yours.settings();
    boolean isClass = yours.contender().instance() != null;
    boolean knowsPolicy = !isClass && now.isBounded();
    boolean resizingHelps =
        ranked.stream()
            .filter(it -> hasPoolOf(yours, it) && !it.settings().hasSizeOf(now))
            .filter(it -> !knowsPolicy || it.settings().policy().equals(now.policy()))
            .anyMatch(it -> it.leadOver(yours).isPresent());
    boolean hasFewerThreads = yours.given().threads() < best.settings().workers();
    String size = isClass && !hasFewerThreads ? "the size or the policy" : "the size";
    if (!hasPoolOf(yours, best)) {
      return resizingHelps ? size + ", and from the pool" : "the pool";
    }
    if (knowsPolicy && !best.settings().policy().equals(now.policy())) {
      return resizingHelps ? "the size and the policy" : "the policy";
    }
    return size;
  }

  /** Compares the best of the advised size with the other pools of that size and policy. */
  private List<String> pools() {
    for (Standing one : ranked) {
      // Each pool once, with its best policy.
      Set<String> names = new HashSet<>();
      List<Standing> rivals =
          ranked.stream()
              .filter(it -> areAlike(one, it) && names.add(it.settings().name()))
              .toList();
      if (!rivals.isEmpty()) {
        return List.of(
            rivals.stream()
                .filter(it -> one.leadOver(it).isPresent())
                .findFirst()
                .map(behind -> difference(one, behind, rivals))
                .orElse(tie()));
      }
    }
    return List.of();
  }

  private static boolean areAlike(Standing one, Standing other) {
    PoolSettings a = one.settings();
    PoolSettings b = other.settings();
    boolean sameLimits = a.capacity() == b.capacity() && a.policy().equals(b.policy());
    return one.contender().instance() == null
        && other.contender().instance() == null
        && !a.hasPoolOf(b)
        && (a.workers() == b.workers() || a.workers() == 0 || b.workers() == 0)
        && (sameLimits
            || a.queue().equals(PoolSettings.OWN_QUEUE)
            || b.queue().equals(PoolSettings.OWN_QUEUE));
  }

  private boolean keepsItsPool(Standing yours) {
    Object instance = yours.contender().instance();
    return hasPoolOf(yours, best)
        && (instance == null
            || instance instanceof ThreadPoolExecutor
            || best.contender().isCurrent());
  }

  private String tie() {
    return best.meetsTarget()
            && !best.contender().isCurrent()
            && current.filter(this::keepsItsPool).isPresent()
        ? "At the same size the pools tie, so keep your pool."
        : "At the same size the pools tie.";
  }

  private static String difference(Standing ahead, Standing behind, List<Standing> rivals) {
    String shortfall =
        switch (ahead.leadOver(behind).orElseThrow()) {
          case TARGET -> judged(behind);
          case REJECTED -> "rejects " + rejected(behind.given());
          case P99 -> "has " + times(behind.given().p99(), ahead.given().p99()) + " the p99";
          case GOODPUT ->
              "completes "
                  + times(behind.overload().goodput(), ahead.overload().goodput())
                  + " as much under overload";
          case CPU -> "uses " + times(behind.given().cores(), ahead.given().cores()) + " the CPU";
        };
    List<String> ties =
        rivals.stream()
            .filter(it -> ahead.leadOver(it).isEmpty())
            .map(it -> it.settings().name())
            .distinct()
            .toList();
    return "The pool matters for this work. Compared with %s, %s %s%s."
        .formatted(
            ahead.settings().name(),
            behind.settings().name(),
            shortfall,
            ties.isEmpty() ? "" : ", while it is a tie with " + String.join(" and ", ties));
  }

  private static String times(Row top, Row bottom) {
    Ratio ratio = Estimator.ratio(top, bottom);
    return Figures.times(ratio.value()) + " (" + Figures.interval(ratio, Figures::times) + ")";
  }

  private List<String> overload() {
    List<String> clauses = new ArrayList<>();
    current.ifPresent(yours -> clauses.add("your executor " + underOverload(yours)));
    if (!best.contender().isCurrent()) {
      clauses.add(
          (current.isPresent() ? "The " : "the ")
              + (best.meetsTarget() ? "advised" : "closest")
              + " one "
              + underOverload(best));
    }
    List<String> sentences = new ArrayList<>();
    sentences.add(
        "At %sx the load, %s."
            .formatted(Figures.of(best.overload().load()), String.join(". ", clauses)));
    ranked.stream()
        .filter(
            it ->
                best.overload().fallsBehind()
                    && !outrunsTheGenerator(best)
                    && !it.overload().fallsBehind())
        .filter(it -> it.meetsTarget() && it.settings().policy().equals("abort"))
        .findFirst()
        .ifPresent(
            bounded ->
                sentences.add(
                    "To bound that delay, take %s, which %s."
                        .formatted(bounded.settings().describe(), underOverload(bounded))));
    return sentences;
  }

  private static String underOverload(Standing it) {
    LoadFigures figures = it.overload();
    if (figures.deadlocked()) {
      return "deadlocks";
    }
    if (!figures.fallsBehind()) {
      return "rejects %s and has a p99 of %s".formatted(rejected(figures), p99(figures));
    }
    return outrunsTheGenerator(it)
        ? "completes %s tasks a second, since one thread cannot submit to it faster"
            .formatted(Figures.of(figures.goodput().score()))
        : "falls ever further behind, with a p99 of %s in one trial".formatted(p99(figures));
  }

  /** Then the generator is the limit, and not a policy that holds it up. */
  private static boolean outrunsTheGenerator(Standing it) {
    return it.overload().generatorFellBehind()
        && it.contender().instance() == null
        && it.settings().policy().matches("none|abort|.*discard.*");
  }

  private static String p99(LoadFigures figures) {
    return (figures.wasCutShort() ? "over " : "") + Figures.score(figures.p99());
  }

  private static String rejected(LoadFigures figures) {
    return Figures.percent(100 * figures.rejected().score());
  }
}
