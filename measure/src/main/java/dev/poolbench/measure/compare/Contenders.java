package dev.poolbench.measure.compare;

import static java.util.stream.Collectors.joining;

import dev.poolbench.measure.model.BadInputException;
import dev.poolbench.measure.model.Row;
import dev.poolbench.measure.model.RowKey;
import dev.poolbench.measure.model.Run;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * Who competes in a run.
 *
 * @param params what tells them apart; with none, the benchmark's method does
 * @param baseline the name of the one that speeds refer to
 */
public record Contenders(List<String> params, String baseline, ComponentParam component) {
  private static final List<String> BY_METHOD = List.of("benchmark");

  public Contenders by(List<String> others) {
    return new Contenders(others, baseline, component);
  }

  /** By the chosen parameters; else by these if the run has the first of them, or by a guess. */
  public Contenders in(Run run, List<String> chosen) {
    Set<String> known = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    run.rows().keySet().forEach(key -> known.addAll(key.params().keySet()));
    if (chosen.isEmpty()) {
      return by(
          params.stream().limit(1).anyMatch(known::contains)
              ? params.stream().filter(known::contains).toList()
              : guessedFor(run));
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
   * Where no class has two methods, the contenders are in the first parameter that is not a number.
   */
  private List<String> guessedFor(Run run) {
    List<RowKey> keys = run.primary().stream().map(Row::key).toList();
    if (keys.stream().map(by(List.of())::conditionsOf).distinct().count() < keys.size()) {
      return List.of();
    }
    return keys.stream()
        .flatMap(key -> key.params().entrySet().stream())
        .filter(param -> Character.isLetter(param.getValue().charAt(0)))
        .map(Map.Entry::getKey)
        .limit(1)
        .toList();
  }

  public String nameOf(RowKey key) {
    if (params.isEmpty()) {
      return key.method();
    }
    String name =
        params.stream()
            .filter(param -> !(params.size() > 1 && component.isBuiltIn(key, param)))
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
    int dot = key.benchmark().lastIndexOf('.');
    return params.isEmpty()
        ? new RowKey(
            key.benchmark().substring(0, Math.max(0, dot)),
            key.metric(),
            key.mode(),
            key.threads(),
            key.params())
        : key.without(params);
  }
}
