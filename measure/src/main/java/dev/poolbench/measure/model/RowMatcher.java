package dev.poolbench.measure.model;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import java.math.BigDecimal;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Finds the same row in two runs that spell it differently: JMH's text table abbreviates packages
 * and has no thread counts, and a spreadsheet retypes {@code 10} as {@code 10.0}.
 */
public final class RowMatcher {
  private static final Pattern GROUPED = Pattern.compile("[1-9]\\d{0,2}([,'\\h]\\d{3}){1,6}");
  private static final Pattern NUMBER =
      Pattern.compile("[-+]?\\d{1,30}([.,]\\d{1,30})?([eE][-+]?\\d{1,3})?");

  private RowMatcher() {}

  /**
   * Both runs, with one key for each row that they share. Throws {@link BadInputException} if in
   * doubt.
   */
  public static List<Run> aligned(Run base, Run candidate) {
    Run fuller = renamed(base, candidate, RowMatcher::isAbbreviated);
    return List.of(fuller, renamed(candidate, fuller, key -> true));
  }

  /**
   * The run, with the model's key for each row that they share. Throws as {@link #aligned} does.
   */
  public static Run spelledAs(Run model, Run run) {
    return renamed(run, model, key -> true);
  }

  private static Run renamed(Run run, Run model, Predicate<RowKey> eligible) {
    Map<RowKey, List<Row>> unmatched =
        model.rows().values().stream()
            .filter(row -> !run.rows().containsKey(row.key()))
            .collect(groupingBy(row -> normalised(row.key())));
    Map<RowKey, Row> rows = new LinkedHashMap<>();
    Map<RowKey, RowKey> claimedBy = new HashMap<>();
    for (Row row : run.rows().values()) {
      List<RowKey> matches =
          model.rows().containsKey(row.key()) || !eligible.test(row.key())
              ? List.of()
              : unmatched.getOrDefault(normalised(row.key()), List.of()).stream()
                  .filter(other -> mayBe(row, other))
                  .map(Row::key)
                  .toList();
      if (matches.size() > 1) {
        throw ambiguous(run, row.key(), model, matches);
      }
      RowKey key = matches.isEmpty() ? row.key() : matches.get(0);
      RowKey rival = claimedBy.put(key, row.key());
      if (rival != null) {
        throw ambiguous(model, key, run, List.of(rival, row.key()));
      }
      rows.put(key, row.withKey(key));
    }
    return new Run(run.name(), rows, run.environments());
  }

  private static BadInputException ambiguous(Run run, RowKey key, Run other, List<RowKey> matches) {
    return new BadInputException(
        "%s, %s: could be %s in %s; compare JMH's own CSV or JSON"
            .formatted(
                run.name(),
                key,
                matches.stream()
                    .map(match -> match.fullName() + " " + match.conditions())
                    .collect(joining(" or ")),
                other.name()));
  }

  private static boolean isAbbreviated(RowKey key) {
    return key.threads() == 0;
  }

  /** What every spelling of a key has in common. */
  private static RowKey normalised(RowKey key) {
    NavigableMap<String, String> params = new TreeMap<>(key.params());
    // R writes NA for a parameter that a row lacks, also under a header that it has left as it was.
    params.values().removeIf("NA"::equals);
    params.replaceAll((name, value) -> plain(value));
    return new RowKey(RowKey.shorten(key.benchmark()), key.metric(), key.mode(), 0, params);
  }

  private static String plain(String value) {
    String number = GROUPED.matcher(value).matches() ? value.replaceAll("\\D", "") : value;
    if (NUMBER.matcher(number).matches()) {
      return new BigDecimal(number.replace(',', '.')).stripTrailingZeros().toString();
    }
    return value.equals("True") || value.equals("False") ? value.toLowerCase(Locale.ROOT) : value;
  }

  private static boolean mayBe(Row one, Row other) {
    RowKey ours = one.key();
    RowKey theirs = other.key();
    if (isAbbreviated(ours) || isAbbreviated(theirs)) {
      return abbreviates(ours, theirs) || abbreviates(theirs, ours);
    }
    // Nobody retypes JSON, which alone has samples: there 1.1 and 1.10 are two versions.
    return ours.benchmark().equals(theirs.benchmark())
        && ours.threads() == theirs.threads()
        && (one.samples().isEmpty() || other.samples().isEmpty());
  }

  /** The table drops the packages that all its rows share, and keeps a letter of each other one. */
  private static boolean abbreviates(RowKey brief, RowKey full) {
    String[] some = brief.benchmark().split("\\.", -1);
    String[] all = full.benchmark().split("\\.", -1);
    int dropped = all.length - some.length;
    return isAbbreviated(brief)
        && dropped >= 0
        && IntStream.range(0, some.length).allMatch(i -> all[dropped + i].startsWith(some[i]));
  }
}
