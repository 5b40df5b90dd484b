package dev.poolbench.measure.cli;

import dev.poolbench.measure.io.OutputFile;
import dev.poolbench.measure.report.Format;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Where a table goes, and in what form. */
final class OutputOptions {
  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      description = "table, markdown, csv or json. Default: table.")
  Format format = Format.TABLE;

  @Option(
      names = {"-o", "--output"},
      paramLabel = "FILE",
      description =
          "Writes to this file instead of standard output, and replaces the file if it"
              + " exists.")
  private @Nullable Path file;

  /** Fails now, rather than after the work, if the file cannot or should not be written. */
  void check(List<Path> inputs) throws IOException {
    if (file != null) {
      OutputFile.checkedAgainst(file, inputs);
    }
  }

  /** The file, if its name asks for a page. The table then goes to standard output. */
  Optional<Path> takePage() {
    Optional<Path> page =
        Optional.ofNullable(file).filter(it -> it.toString().matches("(?is).*\\.html?"));
    file = page.isPresent() ? null : file;
    return page;
  }

  /** Whether a reader of the console sees the notes that {@link #print} is given. */
  boolean showsNotesOnConsole() {
    return format == Format.TABLE && file == null;
  }

  /** Warnings go to standard error, and also below Markdown, which is read elsewhere. */
  void print(String table, List<String> warnings, List<String> notes) throws IOException {
    warnings.forEach(warning -> System.err.print(Format.TABLE.paragraph(warning)));
    StringBuilder text = new StringBuilder(table);
    if (format == Format.MARKDOWN) {
      warnings.forEach(warning -> text.append(format.paragraph(warning)));
    }
    if (format.isForPeople()) {
      notes.forEach(note -> text.append(format.paragraph(note)));
    }
    // Markdown's paragraphs each end in an empty line, which must not be the last one.
    String whole = text.toString().replaceFirst("\n\n\\z", "\n");
    if (file == null) {
      System.out.print(whole);
    } else {
      OutputFile.replace(file, whole);
    }
  }
}
