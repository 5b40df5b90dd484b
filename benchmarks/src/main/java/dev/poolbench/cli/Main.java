package dev.poolbench.cli;

import dev.poolbench.results.BadInputException;
import java.io.IOException;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;

/** The entry point of {@code benchmarks.jar}. */
public final class Main {
  static final int SUCCESS = 0;
  static final int FINDING = 1;
  static final int BAD_INPUT = 2;

  private Main() {}

  public static void main(String[] arguments) {
    // JMH writes numbers in the default locale, and a result file should read alike everywhere.
    Locale.setDefault(Locale.ROOT);
    System.exit(run(arguments));
  }

  static int run(String... arguments) {
    return new CommandLine(new BenchCommand())
        .setUnmatchedArgumentsAllowed(true)
        .setPosixClusteredShortOptionsAllowed(false)
        .setExpandAtFiles(false)
        .setParameterExceptionHandler((e, unused) -> refuse(e.getMessage()))
        .setExecutionExceptionHandler((e, command, parsed) -> explain(e))
        .execute(arguments);
  }

  private static int explain(Exception e) throws Exception {
    if (e instanceof BadInputException) {
      return refuse(e.getMessage());
    }
    if (e instanceof IOException) {
      return refuse(e.toString());
    }
    throw e;
  }

  private static int refuse(@Nullable String cause) {
    System.err.println("error: " + String.valueOf(cause).replaceAll("\\s*\\R\\s*", " "));
    return BAD_INPUT;
  }
}
