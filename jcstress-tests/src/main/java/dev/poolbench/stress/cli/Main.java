package dev.poolbench.stress.cli;

import java.io.IOException;
import java.util.Arrays;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;

/** The entry point of {@code jcstress.jar}. */
public final class Main {
  static final int SUCCESS = 0;
  static final int VIOLATION = 1;
  static final int BAD_USAGE = 2;

  private Main() {}

  public static void main(String[] arguments) {
    Locale.setDefault(Locale.ROOT);
    Runtime.getRuntime()
        .addShutdownHook(
            new Thread(
                () -> ProcessHandle.current().descendants().forEach(ProcessHandle::destroy)));
    // Only in first place, since elsewhere it could be the value of one of jcstress's flags.
    boolean check = arguments.length > 0 && arguments[0].equals("check");
    System.exit(
        new CommandLine(check ? new CheckCommand() : new RacesCommand())
            .setPosixClusteredShortOptionsAllowed(false)
            .setExpandAtFiles(false)
            .setParameterExceptionHandler((e, unused) -> refuse(e.getMessage()))
            .setExecutionExceptionHandler((e, command, parsed) -> explain(e))
            .execute(Arrays.copyOfRange(arguments, check ? 1 : 0, arguments.length)));
  }

  private static int explain(Exception e) throws Exception {
    if (e instanceof IllegalArgumentException) {
      return refuse(e.getMessage());
    }
    if (e instanceof IOException) {
      return refuse(e.toString());
    }
    throw e;
  }

  static int refuse(@Nullable String cause) {
    System.err.println("error: " + String.valueOf(cause).replaceAll("\\s+", " "));
    return BAD_USAGE;
  }
}
