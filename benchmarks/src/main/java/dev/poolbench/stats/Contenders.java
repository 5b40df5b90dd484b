package dev.poolbench.stats;

import static java.util.stream.Collectors.joining;

import dev.poolbench.results.BadInputException;
import dev.poolbench.results.Row;
import dev.poolbench.results.RowKey;
import dev.poolbench.results.Run;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** What tells contenders apart: some parameters, or with none the benchmark's method. */
public record Contenders(List<String> params) {
  private static final List<String> BY_METHOD = List.of("benchmark");

  /**
   * The given parameters, or by default pool and queue, or for other projects' results the method.
   */
  public static Contenders in(Run run, List<String> chosen) {
    Set<String> known = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    run.rows().keySet().forEach(key -> known.addAll(key.params().keySet()));
    if (chosen.isEmpty()) {
      return new Contenders(
          known.contains("pool")
              ? Stream.of("pool", "queue").filter(known::contains).toList()
              : guessedFor(run));
    }
    if (chosen.equals(BY_METHOD) && !known.contains(chosen.get(0))) {
      return new Contenders(List.of());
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
    return new Contenders(chosen);
  }

  /**
   * Where no class has two methods, the contenders are in the first parameter that is not a number.
   */
  private static List<String> guessedFor(Run run) {
    List<RowKey> keys = run.primary().stream().map(Row::key).toList();
    if (keys.stream().map(new Contenders(List.of())::conditionsOf).distinct().count()
        < keys.size()) {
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
      return key.benchmark().substring(key.benchmark().lastIndexOf('.') + 1);
    }
    String name =
        params.stream()
            .filter(param -> !(params.size() > 1 && isOwnQueue(key, param)))
            .map(key::param)
            .filter(value -> !value.isEmpty())
            .collect(joining("/"));
    return name.isEmpty() ? key.shortName() : name;
  }

  /** Whether a name given for the baseline means this row: in full, or by its first parameter. */
  boolean answersTo(RowKey key, String name) {
    return nameOf(key).equals(name) || (!params.isEmpty() && key.param(params.get(0)).equals(name));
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

  static boolean isOwnQueue(RowKey key, String param) {
    return param.equals("queue") && key.param(param).equals(Ranking.OWN_QUEUE);
  }
}
