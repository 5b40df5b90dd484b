package dev.poolbench.measure.compare;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import dev.poolbench.measure.model.BadInputException;
import dev.poolbench.measure.model.Row;
import dev.poolbench.measure.model.RowKey;
import dev.poolbench.measure.model.Run;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Who competes in a run.
 *
 * @param params what tells them apart; with none, the benchmark's method does
 * @param baseline the name of the one that speeds refer to
 * @param guesses in place of {@code params}, the one that tells them apart in a benchmark's class
 */
public record Contenders(
    List<String> params, String baseline, ComponentParam component, Map<String, String> guesses) {
  private static final List<String> BY_METHOD = List.of("benchmark");
  private static final Pattern NUMBER = Pattern.compile("[-+]?[\\d.,_]+([eE][-+]?\\d+)?");

  public Contenders(List<String> params, String baseline, ComponentParam component) {
    this(params, baseline, component, Map.of());
  }

  public Contenders by(List<String> others) {
    return new Contenders(others, baseline, component);
  }

  /** By the chosen parameters; else by these if the run has the first of them, or by a guess. */
  public Contenders in(Run run, List<String> chosen) {
    Set<String> known = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    run.rows().keySet().forEach(key -> known.addAll(key.params().keySet()));
    if (chosen.isEmpty()) {
      return params.stream().limit(1).anyMatch(known::contains)
          ? by(params.stream().filter(known::contains).toList())
          : new Contenders(List.of(), baseline, component, guessesFor(run));
    }
    if (chosen.equals(BY_METHOD) && !known.contains(chosen.get(0))) {
      return by(List.of());
    }
    for (String name : chosen) {
      if (!known.contains(name)) {
        throw new BadInputException(
            "--by: %s has no parameter '%s'; choose from %s"
                .formatted(
                    run.name(),
                    name,
                    Stream.concat(known.stream(), BY_METHOD.stream()).collect(joining(", "))));
      }
    }
    return by(chosen);
  }

  /**
   * In a class that has no two methods to compare, the contenders are in a parameter that is not a
   * number: the first one that varies, or else the first.
   */
  private Map<String, String> guessesFor(Run run) {
    Map<String, String> found = new HashMap<>();
    run.primary().stream()
        .map(Row::key)
        .collect(groupingBy(Contenders::classOf))
        .forEach(
            (type, keys) -> {
              if (!by(List.of()).findsRivalsIn(keys)) {
                keys.stream()
                    .flatMap(key -> key.params().entrySet().stream())
                    .filter(param -> !NUMBER.matcher(param.getValue()).matches())
                    .map(Map.Entry::getKey)
                    .distinct()
                    .min(Comparator.comparing(name -> !by(List.of(name)).findsRivalsIn(keys)))
                    .ifPresent(name -> found.put(type, name));
              }
            });
    return found;
  }

  private boolean findsRivalsIn(List<RowKey> keys) {
    return keys.stream().map(this::conditionsOf).distinct().count() < keys.size();
  }

  private static String classOf(RowKey key) {
    return key.benchmark().substring(0, Math.max(0, key.benchmark().lastIndexOf('.')));
  }

  private List<String> paramsOf(RowKey key) {
    String guess = guesses.get(classOf(key));
    return guess == null ? params : List.of(guess);
  }

  public String nameOf(RowKey key) {
    List<String> names = paramsOf(key);
    if (names.isEmpty()) {
      return key.method();
    }
    String name =
        names.stream()
            .filter(param -> !(names.size() > 1 && component.isBuiltIn(key, param)))
            .map(key::param)
            .filter(value -> !value.isEmpty())
            .collect(joining("/"));
    return name.isEmpty() ? key.shortName() : name;
  }

  /** Whether the baseline's name means this row: in full, or by its first parameter. */
  public boolean isBaseline(Row row) {
    return nameOf(row.key()).equals(baseline)
        || (!params.isEmpty() && row.key().param(params.get(0)).equals(baseline));
  }

  /** What a row shares with its rivals. */
  RowKey conditionsOf(RowKey key) {
    return paramsOf(key).isEmpty()
        ? new RowKey(classOf(key), key.metric(), key.mode(), key.threads(), key.params())
        : key.without(paramsOf(key));
  }
}
