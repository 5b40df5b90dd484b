package dev.poolbench.measure.trend;

import static dev.poolbench.measure.model.BadInputException.require;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.poolbench.measure.io.JsonResults;
import dev.poolbench.measure.io.TextFile;
import dev.poolbench.measure.model.Environment;
import dev.poolbench.measure.model.Row;
import dev.poolbench.measure.model.RowKey;
import dev.poolbench.measure.model.Run;
import dev.poolbench.measure.model.Unit;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Reads github-action-benchmark's {@code data.js}, which assigns one JSON object. It is never run.
 */
final class DataJsReader {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final Pattern ASSIGNMENT = Pattern.compile("\\s*window\\.BENCHMARK_DATA\\s*=");
  private static final Pattern WITH_PARAMS = Pattern.compile("(\\S+) \\( (\\{.*}) \\)");
  private static final Pattern THREADS = Pattern.compile("threads: (\\d{1,9})");
  private static final Set<String> MORE_IS_BETTER =
      Set.of("benchmarkjs", "pytest", "customBiggerIsBetter");
  private static final int SHORT_COMMIT = 7;

  private final Path file;
  private final HistoryBuilder history;
  private final Map<List<String>, Integer> repeats = new HashMap<>();

  /** By name. The suites of one commit are one run. */
  private final Map<String, Run> runs = new LinkedHashMap<>();

  private DataJsReader(Path file, HistoryBuilder history) {
    this.file = file;
    this.history = history;
  }

  static void read(Path file, HistoryBuilder history) throws IOException {
    String text = TextFile.read(file);
    Matcher assignment = ASSIGNMENT.matcher(text);
    require(assignment.lookingAt(), file + ": it does not begin with window.BENCHMARK_DATA =");
    try {
      JsonNode suites = JSON.readTree(text.substring(assignment.end())).path("entries");
      require(!suites.isEmpty(), file + ": it has no entries");
      DataJsReader script = new DataJsReader(file, history);
      for (Map.Entry<String, JsonNode> suite : suites.properties()) {
        for (JsonNode run : suite.getValue()) {
          script.add(suites.size() > 1 ? suite.getKey() : "", run);
        }
      }
      script.runs.forEach(
          (name, run) -> {
            history.add(name, run);
            history.checkSize();
          });
    } catch (JsonProcessingException e) {
      throw JsonResults.malformed(file, e);
    }
  }

  private void add(String suite, JsonNode run) {
    String commit = run.path("commit").path("id").asText("run");
    String brief = commit.substring(0, Math.min(SHORT_COMMIT, commit.length()));
    int repeat = repeats.merge(List.of(suite, brief), 1, Integer::sum);
    String name = repeat == 1 ? brief : brief + "-" + repeat;
    Map<RowKey, Row> rows = new LinkedHashMap<>();
    for (JsonNode bench : run.path("benches")) {
      Row row = rowOf(suite, run.path("tool").asText(), bench);
      if (!Double.isFinite(row.score())) {
        history.warn(
            "%s, %s: left out %s, whose value is not a number".formatted(file, name, row.key()));
      } else if (rows.putIfAbsent(row.key(), row) != null) {
        history.warn("%s, %s: left out a second row for %s".formatted(file, name, row.key()));
      }
    }
    Map<String, String> facts = new HashMap<>(Map.of(Environment.COMMIT, commit));
    facts.put(Environment.MESSAGE, run.path("commit").path("message").asText(""));
    facts.put(Environment.URL, run.path("commit").path("url").asText(""));
    if (run.path("date").isIntegralNumber()) {
      facts.put(Environment.STARTED, Instant.ofEpochMilli(run.path("date").asLong()).toString());
    }
    runs.merge(
        name,
        new Run(file + ", " + name, rows, List.of(new Environment(facts))),
        (one, other) -> Run.merge(one.name(), List.of(one, other)));
  }

  private static Row rowOf(String suite, String tool, JsonNode bench) {
    Unit unit = Unit.parse(bench.path("unit").asText());
    // A custom tool says which way is better, whatever its unit.
    if (unit.kind() == Unit.Kind.OTHER
        || (tool.startsWith("custom") && unit.higherIsBetter() != MORE_IS_BETTER.contains(tool))) {
      unit =
          new Unit(unit.text(), MORE_IS_BETTER.contains(tool) ? Unit.Kind.RATE : Unit.Kind.TIME, 1);
    }
    NavigableMap<String, String> params = RowKey.newParams();
    String benchmark = takeParams(bench.path("name").asText(), params);
    if (!suite.isEmpty()) {
      params.put("suite", suite);
    }
    Matcher threads = THREADS.matcher(bench.path("extra").asText());
    // The file does not give the mode.
    String mode = unit.higherIsBetter() ? "thrpt" : "avgt";
    RowKey key =
        new RowKey(
            benchmark, "", mode, threads.find() ? Integer.parseInt(threads.group(1)) : 1, params);
    return new Row(
        key, unit, bench.path("value").asDouble(Double.NaN), Double.NaN, 0, List.of(), 0);
  }

  /** Returns the name without them. */
  private static String takeParams(String name, Map<String, String> params) {
    Matcher parts = WITH_PARAMS.matcher(name);
    if (!parts.matches()) {
      return name;
    }
    try {
      JSON.readTree(parts.group(2))
          .properties()
          .forEach(param -> params.put(param.getKey(), param.getValue().asText()));
      return parts.group(1);
    } catch (JsonProcessingException onlyLooksLikeParams) {
      return name;
    }
  }
}
