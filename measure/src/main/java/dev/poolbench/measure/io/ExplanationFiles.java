package dev.poolbench.measure.io;

import static java.util.Objects.requireNonNull;

import dev.poolbench.measure.model.Explanation;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Keeps in a gate's folder why each slower row is slower: a text and a flame graph for each. */
public record ExplanationFiles(Path gateFolder) {
  private Path fileOf(int number, String extension) {
    return gateFolder.resolve("why").resolve(number + "." + extension);
  }

  /** Where the flame graph of this explanation belongs. They are numbered from 1. */
  public Path flameGraph(int number) throws IOException {
    Path file = fileOf(number, "html");
    Files.createDirectories(requireNonNull(file.getParent()));
    return file;
  }

  public void write(int number, List<String> lines) throws IOException {
    Files.write(fileOf(number, "txt"), lines);
  }

  public List<Explanation> read() throws IOException {
    List<Explanation> all = new ArrayList<>();
    for (int number = 1; Files.isRegularFile(fileOf(number, "txt")); number++) {
      List<String> lines = TextFile.read(fileOf(number, "txt")).lines().toList();
      all.add(
          new Explanation(
              lines.get(0),
              lines.subList(1, lines.size()),
              Optional.of(fileOf(number, "html")).filter(Files::isRegularFile)));
    }
    return all;
  }
}
