package dev.poolbench.measure;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class VocabularyTest {
  /** What is known about thread pools is handed in by those who measure them. */
  @Test
  void sources_haveNoWordAboutPools() throws IOException {
    try (Stream<Path> files = Files.walk(Path.of("src/main"))) {
      assertThat(files.filter(Files::isRegularFile))
          .isNotEmpty()
          .allSatisfy(
              file ->
                  assertThat(Files.readAllLines(file))
                      .as(file.toString())
                      .filteredOn(
                          Pattern.compile(
                                  "(?i)pool(?!bench)|queue|executor|worker|task|burst|reject|\\bpolicy|forkjoin|\\bjdk\\b")
                              .asPredicate())
                      .isEmpty());
    }
  }
}
