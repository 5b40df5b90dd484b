package dev.poolbench.stress.cli;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntSupplier;

/**
 * Runs the command in a second JVM, and takes the exit code from a file that it writes last. The
 * code under test can end its JVM with {@code System.exit(0)} or {@code halt(0)}, and that must not
 * read as a pass.
 */
final class Supervisor {
  private static final String VERDICT_FILE = "poolbench.verdictFile";

  private Supervisor() {}

  static int exitCodeOf(IntSupplier command, String[] arguments)
      throws IOException, InterruptedException {
    String verdictFile = System.getProperty(VERDICT_FILE);
    if (verdictFile != null) {
      int exitCode = command.getAsInt();
      Files.writeString(Path.of(verdictFile), String.valueOf(exitCode));
      return exitCode;
    }
    List<String> jvmFlags = ManagementFactory.getRuntimeMXBean().getInputArguments();
    // A debugger wants the code under test in the JVM that it is attached to.
    boolean debugged = jvmFlags.stream().anyMatch(flag -> flag.startsWith("-agentlib:jdwp"));
    return debugged ? command.getAsInt() : supervise(jvmFlags, arguments);
  }

  private static int supervise(List<String> jvmFlags, String[] arguments)
      throws IOException, InterruptedException {
    Path verdictFile = Files.createTempFile("poolbench", ".verdict");
    verdictFile.toFile().deleteOnExit();
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(jvmFlags);
    command.add("-D" + VERDICT_FILE + "=" + verdictFile);
    command.addAll(List.of("-cp", System.getProperty("java.class.path"), Main.class.getName()));
    command.addAll(List.of(arguments));
    int exitCode = new ProcessBuilder(command).inheritIO().start().waitFor();
    String verdict = Files.readString(verdictFile);
    if (verdict.isEmpty()) {
      System.err.println(
          "error: the JVM that ran the tests ended early, with exit code "
              + exitCode
              + "; the code under test may have called System.exit, or crashed it");
      return Main.VIOLATION;
    }
    return Integer.parseInt(verdict);
  }
}
