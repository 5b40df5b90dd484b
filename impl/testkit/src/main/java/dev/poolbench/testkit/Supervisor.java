package dev.poolbench.testkit;

import static java.util.concurrent.CompletableFuture.delayedExecutor;
import static java.util.concurrent.TimeUnit.SECONDS;

import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Runs a command again in a child JVM, because the user's code that it calls may hang, print, or
 * end its JVM. The child has this JVM's options, and does not outlive it.
 *
 * <p>The child's {@code main} must end with {@link #exit}, which writes a result file. Without that
 * file the child ended early, so that a user's {@code System.exit(0)} never reads as a success.
 */
public final class Supervisor {
  private static final int SECONDS_FOR_SHUTDOWN_HOOKS = 5;
  private static final int FAILED = 2;
  private static final StringBuilder RESULT = new StringBuilder();

  /** Null unless this JVM is the child. */
  private static volatile @Nullable Path resultFile;

  /** Where the child's standard output goes. */
  public enum Output {
    INHERITED,
    /** Only what the child gives to {@link #print} reaches standard output. */
    TO_STANDARD_ERROR
  }

  /** The child ended without calling {@link #exit}. */
  public static final class EndedEarlyException extends Exception {
    private static final long serialVersionUID = 1;

    private EndedEarlyException(int exitCode) {
      super("ended early, with exit code " + exitCode);
    }
  }

  private Supervisor() {}

  /** False in the child, and under a debugger, which needs the user's code in its own JVM. */
  public static boolean needsChild() {
    return resultFile == null
        && jvmFlags().stream().noneMatch(flag -> flag.startsWith("-agentlib:jdwp"));
  }

  /** Runs a public class's {@code main} in the child, and returns what it gave to {@link #exit}. */
  public static int run(Class<?> mainClass, List<String> arguments, Output output)
      throws IOException, InterruptedException, EndedEarlyException {
    Path folder = Files.createTempDirectory("poolbench");
    Path file = folder.resolve("result");
    folder.toFile().deleteOnExit();
    file.toFile().deleteOnExit();
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(jvmFlags());
    command.addAll(List.of("-cp", System.getProperty("java.class.path")));
    command.addAll(List.of(Supervisor.class.getName(), file.toString(), mainClass.getName()));
    command.addAll(arguments);
    ProcessBuilder builder = new ProcessBuilder(command).inheritIO();
    if (output == Output.TO_STANDARD_ERROR) {
      builder.redirectOutput(Redirect.PIPE).redirectErrorStream(true);
    }
    Process child = builder.start();
    Runtime.getRuntime().addShutdownHook(new Thread(() -> kill(child)));
    // Not on this thread: a process that the user's code started may hold the pipe open.
    Thread relay = new Thread(() -> child.inputReader().lines().forEach(System.err::println));
    relay.setDaemon(true);
    relay.start();
    int exitCode = child.waitFor();
    relay.join(SECONDS.toMillis(SECONDS_FOR_SHUTDOWN_HOOKS));
    String[] result = (Files.exists(file) ? Files.readString(file) : "").split("\n", 2);
    if (result.length < 2) {
      throw new EndedEarlyException(exitCode);
    }
    System.out.print(result[1]);
    // Not the process's own code, which a user's shutdown hook can replace.
    return Integer.parseInt(result[0]);
  }

  /** Prints to the standard output that the user sees. The child's text appears once it ends. */
  public static void print(String text) {
    if (resultFile == null) {
      System.out.print(text);
    } else {
      RESULT.append(text);
    }
  }

  /** Ends this JVM, whether it is the child or not. */
  public static void exit(int exitCode) {
    Path file = resultFile;
    if (file != null) {
      try {
        Files.writeString(file, exitCode + "\n" + RESULT);
      } catch (IOException e) {
        System.err.println("error: " + e);
      }
    }
    System.exit(exitCode);
  }

  /** The child's entry point. It takes the result file, the main class and its arguments. */
  @SuppressWarnings({"FutureReturnValueIgnored", "CatchAndPrintStackTrace"})
  public static void main(String[] arguments) {
    resultFile = Path.of(arguments[0]);
    // A parent that is killed runs no hook.
    ProcessHandle.current().parent().ifPresent(it -> it.onExit().thenRun(Supervisor::halt));
    Runtime.getRuntime().addShutdownHook(new Thread(Supervisor::limitShutdown));
    try {
      Class.forName(arguments[1])
          .getMethod("main", String[].class)
          .invoke(null, (Object) Arrays.copyOfRange(arguments, 2, arguments.length));
    } catch (ReflectiveOperationException e) {
      e.printStackTrace();
    } finally {
      System.exit(FAILED);
    }
  }

  /** The user's shutdown hooks may wait for the very task that hangs. */
  private static void limitShutdown() {
    delayedExecutor(SECONDS_FOR_SHUTDOWN_HOOKS, SECONDS, Runnable::run).execute(Supervisor::halt);
    endDescendants(ProcessHandle.current());
  }

  private static void halt() {
    endDescendants(ProcessHandle.current());
    Runtime.getRuntime().halt(FAILED);
  }

  private static void kill(Process child) {
    endDescendants(child.toHandle());
    child.destroyForcibly();
  }

  private static void endDescendants(ProcessHandle process) {
    process.descendants().forEach(ProcessHandle::destroy);
  }

  private static List<String> jvmFlags() {
    return ManagementFactory.getRuntimeMXBean().getInputArguments();
  }
}
