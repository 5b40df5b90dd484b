package dev.poolbench.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.poolbench.load.Distribution;
import dev.poolbench.measure.model.BadInputException;
import dev.poolbench.measure.report.Format;
import dev.poolbench.measure.run.schedule.MeasurementEngine;
import dev.poolbench.suite.Suite;
import dev.poolbench.testkit.Supervisor;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;

/** The entry point of {@code benchmarks.jar}. */
public final class Main {
  static final int SUCCESS = 0;
  static final int FINDING = 1;
  static final int BAD_INPUT = 2;

  private static final int INTERRUPTED = 130;
  private static final int LONGEST_MESSAGE = 1000;
  private static final Map<String, Function<List<String>, Object>> SUBCOMMANDS =
      Map.of(
          "compare",
          line -> new CompareCommand(),
          "gate",
          line -> new GateCommand(),
          "report",
          line -> new ReportCommand(),
          "size",
          SizeCommand::new,
          "trend",
          line -> new TrendCommand());

  private Main() {}

  public static void main(String[] arguments) {
    // JMH writes numbers in the default locale, and a result file should read alike everywhere.
    Locale.setDefault(Locale.ROOT);
    System.setOut(new PrintStream(new FileOutputStream(FileDescriptor.out), true, UTF_8));
    Supervisor.exit(run(arguments));
  }

  static int run(String... arguments) {
    // Only in first place, since elsewhere the word could be a regex or the value of a JMH flag.
    Function<List<String>, Object> subcommand =
        arguments.length == 0 ? null : SUBCOMMANDS.get(arguments[0]);
    Object command =
        subcommand == null
            ? new BenchCommand(List.of(arguments))
            : subcommand.apply(List.of(arguments));
    try {
      int exitCode =
          new CommandLine(command)
              .setUnmatchedOptionsArePositionalParams(command instanceof GateCommand)
              .setPosixClusteredShortOptionsAllowed(false)
              .setExpandAtFiles(false)
              .registerConverter(Format.class, label -> convert(Format.class, label))
              .registerConverter(Distribution.class, label -> convert(Distribution.class, label))
              .registerConverter(
                  MeasurementEngine.class, label -> convert(MeasurementEngine.class, label))
              .registerConverter(Suite.class, label -> convert(Suite.class, label))
              .setParameterExceptionHandler((e, unused) -> refuse(e.getMessage()))
              .setExecutionExceptionHandler((e, line, parsed) -> explain(e))
              .execute(Arrays.copyOfRange(arguments, subcommand == null ? 0 : 1, arguments.length));
      // A PrintStream swallows its errors, such as a full disk.
      return System.out.checkError() ? refuse("could not write to standard output") : exitCode;
    } catch (OutOfMemoryError e) {
      return refuse("the input does not fit in memory; give Java more with -Xmx");
    }
  }

  private static <E extends Enum<E>> E convert(Class<E> type, String label) {
    List<String> labels =
        Stream.of(type.getEnumConstants()).map(it -> it.name().toLowerCase(Locale.ROOT)).toList();
    if (!labels.contains(label.toLowerCase(Locale.ROOT))) {
      throw new CommandLine.TypeConversionException(
          "'" + label + "' is not one of " + String.join(", ", labels));
    }
    return Enum.valueOf(type, label.toUpperCase(Locale.ROOT));
  }

  private static int explain(Exception e) throws Exception {
    if (e instanceof BadInputException) {
      return refuse(e.getMessage());
    }
    if (e instanceof IOException) {
      return refuse(e.toString());
    }
    if (e instanceof InterruptedException) {
      // The JVM is already ending, with the signal's own exit code.
      return INTERRUPTED;
    }
    throw e;
  }

  private static int refuse(@Nullable String cause) {
    String line = String.valueOf(cause).replaceAll("[\\s\\p{Cc}]+", " ");
    System.err.println(
        "error: "
            + (line.length() > LONGEST_MESSAGE
                ? line.substring(0, LONGEST_MESSAGE) + "..."
                : line));
    return BAD_INPUT;
  }
}
