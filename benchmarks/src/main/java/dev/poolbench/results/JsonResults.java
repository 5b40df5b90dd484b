package dev.poolbench.results;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;

/** Reads JMH's JSON. */
public final class JsonResults {
  private JsonResults() {}

  public static List<Row> read(Path file) throws IOException {
    List<Row> rows = new ArrayList<>();
    for (JsonNode result : new ObjectMapper().readTree(file.toFile())) {
      NavigableMap<String, String> params = new TreeMap<>();
      result
          .path("params")
          .properties()
          .forEach(p -> params.put(p.getKey(), p.getValue().asText()));
      RowKey key =
          new RowKey(
              result.path("benchmark").asText(),
              "",
              result.path("mode").asText(),
              result.path("threads").asInt(),
              params);
      rows.add(row(key, result.path("primaryMetric")));
    }
    return rows;
  }

  private static Row row(RowKey key, JsonNode metric) {
    List<Double> forks =
        metric
            .path("rawData")
            .valueStream()
            .map(
                fork ->
                    fork.valueStream().mapToDouble(JsonNode::asDouble).average().orElse(Double.NaN))
            .toList();
    return new Row(key, metric.path("scoreUnit").asText(), metric.path("score").asDouble(), forks);
  }
}
