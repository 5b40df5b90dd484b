package dev.poolbench.measure.io;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.poolbench.measure.model.Environment;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;

/** Keeps an {@link Environment} beside its results. */
public final class EnvironmentFile {
  public static final String NAME = "environment.json";

  private EnvironmentFile() {}

  /** Empty if there is none. */
  static Environment beside(Path resultFile) throws IOException {
    return read(resultFile.resolveSibling(NAME));
  }

  /** Empty if there is none. */
  public static Environment in(Path folder) throws IOException {
    return read(folder.resolve(NAME));
  }

  private static Environment read(Path file) throws IOException {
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

  public static void write(Environment environment, Path folder) throws IOException {
    OutputFile.replace(
        folder.resolve(NAME),
        new ObjectMapper().valueToTree(environment.facts()).toPrettyString() + "\n");
  }
}
