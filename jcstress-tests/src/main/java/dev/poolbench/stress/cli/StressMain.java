package dev.poolbench.stress.cli;

import dev.poolbench.stress.run.CheckFinding;
import dev.poolbench.stress.run.CheckFinding.Verdict;
import dev.poolbench.testkit.Supervisor;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;

/** The entry point of {@code jcstress.jar}. */
public final class StressMain {
  static final int SUCCESS = 0;
  static final int VIOLATION = 1;
  static final int BAD_USAGE = 2;

  private StressMain() {}

  public static void main(String[] arguments) {
    Locale.setDefault(Locale.ROOT);
    Supervisor.exit(Supervisor.needsChild() ? runInChild(arguments) : run(arguments));
  }

  private static int runInChild(String[] arguments) {
    try {
      return Supervisor.run(StressMain.class, List.of(arguments), Supervisor.Output.INHERITED);
    } catch (Supervisor.EndedEarlyException e) {
      System.err.println(
          "error: the JVM that ran the tests "
              + e.getMessage()
              + "; the code under test may have called System.exit, or crashed it");
      return VIOLATION;
    } catch (IOException | InterruptedException e) {
      return refuse(e.toString());
    }
  }

  static int run(String[] arguments) {
    // Only in first place, since elsewhere it could be the value of one of jcstress's flags.
    boolean check = arguments.length > 0 && arguments[0].equals("check");
    int exitCode =
        new CommandLine(check ? new CheckCommand() : new RacesCommand())
            .setPosixClusteredShortOptionsAllowed(false)
            .setExpandAtFiles(false)
            .setParameterExceptionHandler((e, unused) -> refuse(e.getMessage()))
            .setExecutionExceptionHandler((e, command, parsed) -> explain(e))
            .execute(Arrays.copyOfRange(arguments, check ? 1 : 0, arguments.length));
    return System.out.checkError() ? refuse("cannot write to standard output") : exitCode;
  }

  private static int explain(Exception e) throws Exception {
    if (e instanceof NeedsFactoryException) {
      System.err.println(e.getMessage());
      return BAD_USAGE;
    }
    if (e instanceof IllegalArgumentException) {
      return refuse(e.getMessage());
    }
    if (e instanceof IOException) {
      return refuse(e.toString());
    }
    throw e;
  }

  /**
   * Success needs evidence: some test must have applied, and none been kept from running.
   *
   * @param handPicked whether the user chose the tests, as a loop over pools and tests does
   */
  static int exitCode(List<CheckFinding> findings, Optional<String> obstacle, boolean handPicked) {
    int otherwise = obstacle.map(StressMain::refuse).orElse(SUCCESS);
    if (findings.stream().anyMatch(finding -> finding.verdict() == Verdict.VIOLATION)) {
      return VIOLATION;
    }
    boolean applied =
        findings.stream().anyMatch(finding -> finding.verdict() != Verdict.NOT_APPLICABLE);
    return applied || handPicked || obstacle.isPresent()
        ? otherwise
        : refuse("no test applied, so nothing was checked");
  }

  static int refuse(@Nullable String cause) {
    System.err.println("error: " + String.valueOf(cause).replaceAll("\\s+", " "));
    return BAD_USAGE;
  }
}
