package dev.poolbench.measure.io;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.io.JsonEOFException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.poolbench.measure.model.BadInputException;
import dev.poolbench.measure.model.Environment;
import dev.poolbench.measure.model.Row;
import dev.poolbench.measure.model.RowKey;
import dev.poolbench.measure.model.Sample;
import dev.poolbench.measure.model.Unit;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import org.apache.commons.statistics.descriptive.Variance;
import org.apache.commons.statistics.distribution.TDistribution;

/** Reads JMH's JSON, one result at a time. */
public final class JsonResults {
  private static final ObjectMapper JSON = new ObjectMapper();

  private final FileRows rows;
  private Environment environment;
  private long line;

  JsonResults(FileRows rows, Environment environment) {
    this.rows = rows;
    this.environment = environment;
  }

  /** Returns the environment, with the JVM that the results name if it had none. */
  Environment read(String text) throws IOException {
    try (JsonParser parser = JSON.createParser(text)) {
      if (parser.nextToken() != JsonToken.START_ARRAY) {
        throw rows.problem(1, "not JMH's JSON, which is an array of results");
      }
      while (parser.nextToken() != JsonToken.END_ARRAY) {
        line = parser.currentTokenLocation().getLineNr();
        add(JSON.readTree(parser));
      }
      if (parser.nextToken() != null) {
        throw rows.problem(
            parser.currentTokenLocation().getLineNr(), "more follows the array of results");
      }
    } catch (JsonProcessingException e) {
      throw malformed(rows.file(), e);
    }
    return environment;
  }

  public static BadInputException malformed(Path file, JsonProcessingException e) {
    boolean truncated =
        e instanceof JsonEOFException || e.getOriginalMessage().contains("end-of-input");
    return new BadInputException(
        file
            + (e.getLocation() == null ? "" : ", line " + e.getLocation().getLineNr())
            + ": "
            + (truncated
                ? "the JSON ends too soon; the file is truncated"
                : "not valid JSON: " + e.getOriginalMessage()));
  }

  private void add(JsonNode result) {
    if (!result.has("primaryMetric")) {
      throw rows.problem(line, "not a JMH result: it has no primaryMetric");
    }
    if (result.has("vmVersion") && !environment.facts().containsKey(Environment.JVM)) {
      environment =
          environment.with(
              Environment.JVM,
              result.path("vmName").asText() + " " + result.path("vmVersion").asText());
    }
    NavigableMap<String, String> params = RowKey.newParams();
    for (Map.Entry<String, JsonNode> param : result.path("params").properties()) {
      String value = FileRows.paramValue(param.getValue().asText().strip());
      if (!value.isEmpty() && params.put(param.getKey(), value) != null) {
        throw rows.problem(
            line, "two parameters are named '" + param.getKey() + "' but for letter case");
      }
    }
    RowKey key =
        new RowKey(
            result.path("benchmark").asText().strip(),
            "",
            result.path("mode").asText().strip().toLowerCase(Locale.ROOT),
            result.path("threads").asInt(1),
            params);
    rows.add(line, row(key, result.path("primaryMetric")));
    for (Map.Entry<String, JsonNode> metric : result.path("secondaryMetrics").properties()) {
      rows.add(line, row(FileRows.secondary(key, metric.getKey()), metric.getValue()));
    }
  }

  private Row row(RowKey key, JsonNode metric) {
    List<Sample> samples = new ArrayList<>();
    List<JsonNode> iterations = new ArrayList<>();
    for (JsonNode fork :
        metric.has("rawData") ? metric.path("rawData") : metric.path("rawDataHistogram")) {
      fork.forEach(iterations::add);
      if (!fork.isEmpty()) {
        samples.add(
            new Sample(
                environment.run(), samples.size(), meanOf(fork), environment.isSequential()));
      }
    }
    double error = metric.has("scoreError") ? number(metric.path("scoreError")) : Double.NaN;
    return new Row(
        key,
        Unit.parse(metric.path("scoreUnit").asText()),
        number(metric.path("score")),
        key.isSampled() ? errorOf(iterations) : error,
        iterations.size(),
        samples,
        0);
  }

  /** What JMH would report in any other mode: a 99.9% interval over the iterations. */
  private double errorOf(List<JsonNode> iterations) {
    double[] means = iterations.stream().mapToDouble(it -> meanOf(List.of(it))).toArray();
    return means.length < 2
        ? Double.NaN
        : TDistribution.of(means.length - 1.0).inverseSurvivalProbability(0.0005)
            * Math.sqrt(Variance.of(means).getAsDouble() / means.length);
  }

  /** An iteration is a number or, in sample mode, a list of values and their counts. */
  private double meanOf(Iterable<JsonNode> fork) {
    double sum = 0;
    double count = 0;
    for (JsonNode iteration : fork) {
      if (!iteration.isArray()) {
        sum += number(iteration);
        count++;
      }
      for (JsonNode bin : iteration) {
        sum += number(bin.path(0)) * number(bin.path(1));
        count += number(bin.path(1));
      }
    }
    return sum / count;
  }

  private double number(JsonNode node) {
    if (node.isNumber()) {
      return node.asDouble();
    }
    return switch (node.asText()) {
      case "NaN" -> Double.NaN;
      case "+INF" -> Double.POSITIVE_INFINITY;
      case "-INF" -> Double.NEGATIVE_INFINITY;
      default ->
          throw rows.problem(
              line, node.isMissingNode() ? "a score is missing" : node + " is not a JSON number");
    };
  }
}
