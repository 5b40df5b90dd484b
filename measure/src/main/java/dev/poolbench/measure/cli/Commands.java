package dev.poolbench.measure.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.poolbench.measure.model.BadInputException;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Model.ArgSpec;

/**
 * Runs a picocli command. Bad usage or input becomes one line on standard error, and exit code 2.
 */
public final class Commands {
  private static final int LONGEST_MESSAGE = 1000;

  private Commands() {}

  /** Makes output read alike on every machine. A {@code main} method calls it first. */
  public static void standardiseOutput() {
    // JMH writes its numbers in the default locale.
    Locale.setDefault(Locale.ROOT);
    System.setOut(new PrintStream(new FileOutputStream(FileDescriptor.out), true, UTF_8));
  }

  /**
   * Returns the exit code. An option of any enum type takes the constants' names in any letter
   * case.
   */
  public static int run(Object command, List<String> arguments) {
    return run(command, arguments, /* expandsFiles= */ false);
  }

  /** Likewise, but an argument {@code @FILE} stands for the words in that file. */
  static int runWithArgumentFiles(Object command, List<String> arguments) {
    return run(command, arguments, /* expandsFiles= */ true);
  }

  private static int run(Object command, List<String> arguments, boolean expandsFiles) {
    CommandLine line =
        new CommandLine(command)
            .setPosixClusteredShortOptionsAllowed(false)
            .setExpandAtFiles(expandsFiles)
            .setParameterExceptionHandler((e, unused) -> refuse(e.getMessage()))
            .setExecutionExceptionHandler((e, unused, parsed) -> explain(e));
    line.getCommandSpec().args().stream()
        .map(ArgSpec::type)
        .filter(Class::isEnum)
        .forEach(type -> registerEnum(line, type));
    try {
      int exitCode = line.execute(arguments.toArray(String[]::new));
      // A PrintStream swallows its errors, such as a full disk.
      return System.out.checkError() ? refuse("could not write to standard output") : exitCode;
    } catch (OutOfMemoryError e) {
      return refuse("the input does not fit in memory; give Java more with -Xmx");
    }
  }

  /** Picocli's own converter would list the constants in capitals when it refuses a value. */
  private static <E> void registerEnum(CommandLine line, Class<E> type) {
    E[] constants = type.getEnumConstants();
    List<String> labels =
        Stream.of(constants).map(it -> ((Enum<?>) it).name().toLowerCase(Locale.ROOT)).toList();
    line.registerConverter(
        type,
        label -> {
          int index = labels.indexOf(label.toLowerCase(Locale.ROOT));
          if (index < 0) {
            throw new CommandLine.TypeConversionException(
                "'" + label + "' is not one of " + String.join(", ", labels));
          }
          return constants[index];
        });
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
      return ExitCode.INTERRUPTED;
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
    return ExitCode.BAD_INPUT;
  }
}
