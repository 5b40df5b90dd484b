package dev.poolbench.measure.io;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OutputFileTest {
  @ParameterizedTest
  @DisabledOnOs(OS.WINDOWS)
  @ValueSource(strings = {"rw-------", "rw-rw-r--", "r--r-----"})
  void replacedFile_keepsItsPermissions(String mode, @TempDir Path folder) throws IOException {
    Path file = Files.writeString(folder.resolve("out.csv"), "the longer old text");
    Files.setPosixFilePermissions(file, PosixFilePermissions.fromString(mode));

    OutputFile.replace(file, "new");

    assertThat(file).hasContent("new");
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file))).isEqualTo(mode);
  }
}
