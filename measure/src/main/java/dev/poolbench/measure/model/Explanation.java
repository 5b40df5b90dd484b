package dev.poolbench.measure.model;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Why one row of a gate is slower. */
public record Explanation(String heading, List<String> sentences, Optional<Path> flameGraph) {
  /** For a console or a job summary. */
  public List<String> lines() {
    List<String> lines = new ArrayList<>(List.of(heading));
    sentences.forEach(sentence -> lines.add("  " + sentence));
    flameGraph.ifPresent(file -> lines.add("  Flame graph: " + file));
    return lines;
  }
}
