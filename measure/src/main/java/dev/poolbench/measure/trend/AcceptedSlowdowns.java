package dev.poolbench.measure.trend;

import dev.poolbench.measure.model.BadInputException;
import dev.poolbench.measure.model.RowKey;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The slowdowns that a team has decided to live with. */
public record AcceptedSlowdowns(List<Acceptance> lines, List<String> warnings) {
  /** Accepts every slowdown up to this run, in the rows whose names have all these words. */
  public record Acceptance(int run, Set<String> words) {
    boolean covers(RowKey key) {
      return wordsOf(key + " " + key.benchmark() + " " + key.mode()).containsAll(words);
    }
  }

  /**
   * Each line is a run's name, and then perhaps a row. A word that starts with # begins a comment.
   */
  public static AcceptedSlowdowns parse(String file, String text, History history) {
    List<Acceptance> lines = new ArrayList<>();
    List<String> warnings = new ArrayList<>();
    List<String> all =
        text.lines()
            .map(line -> line.replaceFirst("(^|\\h)#.*", "").strip().replaceAll("\\h+", " "))
            .toList();
    for (int i = 0; i < all.size(); i++) {
      String line = all.get(i);
      if (line.isEmpty()) {
        continue;
      }
      try {
        lines.add(lineOf(line, history));
      } catch (BadInputException e) {
        // Not an error, since old runs and rows get deleted.
        warnings.add("Warning: %s, line %d: '%s' %s.".formatted(file, i + 1, line, e.getMessage()));
      }
    }
    return new AcceptedSlowdowns(lines, warnings);
  }

  private static Acceptance lineOf(String text, History history) {
    List<String> names = history.runs().stream().map(run -> run.name() + " ").toList();
    int run =
        IntStream.range(0, names.size())
            .filter(
                i -> (text + " ").regionMatches(true, 0, names.get(i), 0, names.get(i).length()))
            .boxed()
            .max(Comparator.comparing(i -> names.get(i).length()))
            .orElseThrow(() -> new BadInputException("does not begin with the name of a run"));
    Acceptance line = new Acceptance(run, wordsOf((text + " ").substring(names.get(run).length())));
    BadInputException.require(
        history.rows().stream().anyMatch(row -> line.covers(row.key())), "matches no row");
    return line;
  }

  private static Set<String> wordsOf(String text) {
    return Stream.of(text.toLowerCase(Locale.ROOT).split("\\s+"))
        .filter(word -> !word.isEmpty())
        .collect(Collectors.toSet());
  }

  /** The last run up to which the row is accepted, or -1. */
  int upTo(RowKey key) {
    return lines.stream()
        .filter(line -> line.covers(key))
        .mapToInt(Acceptance::run)
        .max()
        .orElse(-1);
  }
}
