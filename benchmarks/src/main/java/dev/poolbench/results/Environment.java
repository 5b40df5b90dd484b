package dev.poolbench.results;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;

/** Where and how a run was made, as kept in {@code environment.json} beside its results. */
public record Environment(Map<String, String> facts) {
  /** The fact that names a run. Rows that share it were measured in the same interleaved rounds. */
  public static final String RUN = "run";

  static final String FILE = "environment.json";

  /** Empty if there is none. */
  static Environment beside(Path resultFile) throws IOException {
    Path file = resultFile.resolveSibling(FILE);
    Map<String, String> facts = new LinkedHashMap<>();
    if (Files.isRegularFile(file)) {
      try {
        new ObjectMapper()
            .readTree(file.toFile())
            .properties()
            .forEach(fact -> facts.put(fact.getKey(), fact.getValue().asText()));
      } catch (JsonProcessingException e) {
        throw JsonResults.malformed(file, e);
      }
    }
    return new Environment(facts);
  }

  String run() {
    return facts.getOrDefault(RUN, "");
  }

  public Environment with(String name, String value) {
    Map<String, String> more = new LinkedHashMap<>(facts);
    more.put(name, value);
    return new Environment(more);
  }

  public void writeTo(Path folder) throws IOException {
    OutputFile.replace(
        folder.resolve(FILE),
        new ObjectMapper().writerWithDefaultPrettyPrinter().writeValueAsString(facts) + "\n");
  }
}
