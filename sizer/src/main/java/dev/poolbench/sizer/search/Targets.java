package dev.poolbench.sizer.search;

import static dev.poolbench.measure.model.BadInputException.require;
import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.joining;

import dev.poolbench.measure.model.BadInputException;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.OptionalInt;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** The latency targets. The tasks that one applies to are a group, numbered by its place here. */
public record Targets(List<Target> all) {
  private static final int MOST_KINDS_SHOWN = 20;

  /**
   * One target.
   *
   * @param kind empty for all the kinds that have no target of their own
   */
  public record Target(String kind, Duration p99) {
    /** A class may go by its simple name, and a lambda by its class's. */
    private boolean isShortFor(String name) {
      String full = name.replace("$$Lambda", "").toLowerCase(Locale.ROOT).replace('$', '.');
      String wanted = kind.replace("$$Lambda", "").toLowerCase(Locale.ROOT).replace('$', '.');
      return !kind.isEmpty() && ("." + full).endsWith("." + wanted);
    }
  }

  /**
   * Leaves out the target for other kinds if there are none. Throws {@link BadInputException} if a
   * kind has no target, or a target's kind does not occur.
   */
  public Targets forKinds(Collection<String> kinds) {
    for (String kind : kinds) {
      if (find(kind).isEmpty()) {
        require(
            !kind.isEmpty(),
            "--p99: there are tasks without a kind, which need a plain --p99 TIME");
        throw new BadInputException(
            "--p99: the kind '%s' has no target; give it one, or add a plain --p99 TIME for the rest"
                .formatted(kind));
      }
    }
    List<Target> used =
        kinds.stream().map(this::groupOf).distinct().sorted().map(all::get).toList();
    for (Target target : all) {
      if (!target.kind().isEmpty() && !used.contains(target)) {
        String known =
            kinds.stream()
                .filter(kind -> !kind.isEmpty())
                .limit(MOST_KINDS_SHOWN)
                .collect(joining(", "));
        throw new BadInputException(
            "--p99: no task is of the kind '%s'; %s"
                .formatted(
                    target.kind(),
                    known.isEmpty() ? "these tasks have no kinds" : "the kinds are " + known));
      }
    }
    return new Targets(used);
  }

  /** A kind that turns up only after {@link #forKinds} joins the group with the most time. */
  public int groupOf(String kind) {
    return find(kind).orElseGet(() -> all.indexOf(loosest()));
  }

  public Target loosest() {
    return all.stream().max(comparing(Target::p99)).orElseThrow();
  }

  private OptionalInt find(String kind) {
    return List.<Predicate<Target>>of(
            target -> target.kind().equalsIgnoreCase(kind),
            target -> target.isShortFor(kind),
            target -> target.kind().isEmpty())
        .stream()
        .flatMapToInt(fits -> IntStream.range(0, all.size()).filter(i -> fits.test(all.get(i))))
        .findFirst();
  }
}
