package dev.poolbench.cli;

import static java.util.concurrent.CompletableFuture.delayedExecutor;
import static java.util.concurrent.TimeUnit.SECONDS;

import dev.poolbench.measure.model.BadInputException;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Runs a command again in a JVM of its own, with this one's options, for the sake of a user's code.
 * All that it prints goes to standard error, and its answer comes back in a file. Without that
 * file, the user's code has ended the JVM.
 */
public final class FreshJvm {
  private static final int SECONDS_FOR_SHUTDOWN_HOOKS = 5;

  /** Null in a JVM that this class did not start. */
  private static @Nullable StringBuilder answer;

  private FreshJvm() {}

  static boolean isThisOne() {
    return answer != null;
  }

  /** Prints to the standard output that the user sees. */
  static void print(String text) {
    if (answer == null) {
      System.out.print(text);
    } else {
      answer.append(text);
    }
  }

  static int run(List<String> arguments) throws IOException, InterruptedException {
    Path folder = Files.createTempDirectory("poolbench");
    Path file = folder.resolve("answer");
    folder.toFile().deleteOnExit();
    file.toFile().deleteOnExit();
    List<String> line = new ArrayList<>();
    line.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    line.addAll(ManagementFactory.getRuntimeMXBean().getInputArguments());
    line.addAll(List.of("-cp", System.getProperty("java.class.path"), FreshJvm.class.getName()));
    line.add(file.toString());
    line.addAll(arguments);
    Process jvm =
        new ProcessBuilder(line)
            .redirectInput(ProcessBuilder.Redirect.INHERIT)
            .redirectErrorStream(true)
            .start();
    Runtime.getRuntime()
        .addShutdownHook(
            new Thread(
                () -> {
                  jvm.descendants().forEach(ProcessHandle::destroy);
                  jvm.destroyForcibly();
                }));
    // Not on this thread: a process that the user's code started may hold the pipe open.
    Thread relay = new Thread(() -> jvm.inputReader().lines().forEach(System.err::println));
    relay.setDaemon(true);
    relay.start();
    int exitCode = jvm.waitFor();
    relay.join(SECONDS.toMillis(SECONDS_FOR_SHUTDOWN_HOOKS));
    if (!Files.exists(file)) {
      throw new BadInputException(
          "--task: its JVM ended early, with exit code "
              + exitCode
              + "; does the task call System.exit?");
    }
    System.out.print(Files.readString(file));
    return exitCode;
  }

  /** Takes the answer's file, and then a command line. */
  @SuppressWarnings("FutureReturnValueIgnored")
  public static void main(String[] arguments) throws IOException {
    // A parent that is killed runs no hook.
    ProcessHandle.current()
        .parent()
        .ifPresent(parent -> parent.onExit().thenRun(() -> halt(Main.BAD_INPUT)));
    StringBuilder text = new StringBuilder();
    answer = text;
    Locale.setDefault(Locale.ROOT);
    int exitCode = Main.BAD_INPUT;
    try {
      exitCode = Main.run(List.of(arguments).subList(1, arguments.length).toArray(String[]::new));
      Files.writeString(Path.of(arguments[0]), text);
    } finally {
      int code = exitCode;
      // The user's hooks may wait for the very task that hangs.
      delayedExecutor(SECONDS_FOR_SHUTDOWN_HOOKS, SECONDS, Runnable::run).execute(() -> halt(code));
      endWhatTheTasksStarted();
      System.exit(code);
    }
  }

  private static void halt(int exitCode) {
    endWhatTheTasksStarted();
    Runtime.getRuntime().halt(exitCode);
  }

  private static void endWhatTheTasksStarted() {
    ProcessHandle.current().descendants().forEach(ProcessHandle::destroy);
  }
}
