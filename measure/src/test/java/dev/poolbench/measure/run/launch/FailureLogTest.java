package dev.poolbench.measure.run.launch;

import static org.assertj.core.api.Assertions.assertThat;

import dev.poolbench.measure.model.RowKey;
import dev.poolbench.measure.model.Selection;
import dev.poolbench.measure.model.Side;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FailureLogTest {
  private final Side side = new Side("base", Path.of("a.jar"));
  private final Selection row = side.select(RowKey.of("a.B.c", 0).with("size", "1, 2"));

  @TempDir Path folder;

  private Map<Selection, String> failuresIn(String log) throws IOException {
    return FailureLog.read(side.allRows(), Files.writeString(folder.resolve("log"), log));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "<failure>%n%njava.lang.Error: planted%n  at a.B | java.lang.Error: planted",
        "<forked VM failed with exit code 9> | forked VM failed with exit code 9"
      })
  void jmhsFailure_belongsToTheRowThatWasRunning(String failure, String cause) throws IOException {
    String log = "# Benchmark: a.B.sound%n# Benchmark: a.B.c%n# Parameters: (size = 1, 2)%n";

    assertThat(failuresIn((log + failure).formatted())).containsExactly(Map.entry(row, cause));
  }

  @Test
  void ourOwnLine_isReadBack() throws IOException {
    RowKey failed = RowKey.of("B.c", 2).with("pool", "cas");
    String line = FailureLog.line(Side.thisJar().select(failed), "hung: for good");

    assertThat(failuresIn(line)).containsExactly(Map.entry(side.select(failed), "hung: for good"));
  }
}
