package dev.poolbench.sizer.proof;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** What the {@code size} command answered: the pools to run, or none and a reason. */
record Advice(List<PoolSize> pools, String reason) {
  /** Runs the command in another JVM, as a user would, and keeps its output in a file. */
  static Advice ask(Path jar, Scenario scenario, Path trace, Path output)
      throws IOException, InterruptedException {
    int exit =
        new ProcessBuilder(command(jar, scenario, trace))
            .redirectOutput(output.toFile())
            .redirectError(Redirect.INHERIT)
            .start()
            .waitFor();
    JsonNode json = new ObjectMapper().readTree(output.toFile());
    if (exit == 1 && json.hasNonNull("reason")) {
      return new Advice(List.of(), json.get("reason").asText());
    }
    if (exit != 0) {
      throw new IOException("size exited with " + exit);
    }
    List<PoolSize> pools = new ArrayList<>();
    for (JsonNode each : json.path("separatePools").path("pools")) {
      pools.add(pool(new Kind(each.required("kind").asText()), each));
    }
    if (pools.isEmpty()) {
      pools.add(pool(Kind.ALL, json));
    }
    return new Advice(pools, "");
  }

  private static List<String> command(Path jar, Scenario scenario, Path trace) {
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    List<String> command = new ArrayList<>(List.of(java, "-jar", jar.toString(), "size"));
    command.addAll(List.of("--trace", trace.toString(), "--format", "json"));
    for (Target target : scenario.targets()) {
      command.addAll(List.of("--p99", target.text()));
    }
    if (scenario.realTasks()) {
      command.addAll(List.of("--task", scenario.type().getName()));
      command.addAll(List.of("--class-path", System.getProperty("java.class.path")));
    }
    return command;
  }

  private static PoolSize pool(Kind kind, JsonNode json) throws IOException {
    if (!json.path("workers").isInt() || !json.path("queueCapacity").isInt()) {
      throw new IOException("size gave no workers and queue capacity: " + json);
    }
    return new PoolSize(kind, json.get("workers").asInt(), json.get("queueCapacity").asInt());
  }
}
