package dev.poolbench.measure.run.launch;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.io.BufferedInputStream;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.CompilerHints;
import org.openjdk.jmh.runner.options.Options;

/**
 * A JVM that runs row after row, and the other end of its {@link RowServer}. One user at a time.
 */
final class SharedJvm {
  private final Process process;
  private final ObjectOutputStream requests;
  private final BufferedReader output;

  /** The command is the Java program and its flags. */
  SharedJvm(List<String> command) throws IOException {
    List<String> line = new ArrayList<>(command);
    // JMH gives these to its own forks, for @CompilerControl and blackholes.
    CompilerHints.addCompilerHints(line);
    line.add("-D" + JmhLock.IGNORE + "=true");
    line.addAll(List.of("-cp", System.getProperty("java.class.path"), RowServer.class.getName()));
    process = new ProcessBuilder(line).redirectErrorStream(true).start();
    requests = new ObjectOutputStream(process.getOutputStream());
    output = process.inputReader();
  }

  /** Empty if the JVM ends before the row does. */
  Optional<List<RunResult>> measure(Options row, Path file, PrintStream log) throws IOException {
    if (!serve(new RowServer.Request(row, file.toFile()), log)) {
      return Optional.empty();
    }
    try (ObjectInputStream in =
        new ObjectInputStream(new BufferedInputStream(Files.newInputStream(file)))) {
      return Optional.of(List.of((RunResult[]) in.readObject()));
    } catch (ClassNotFoundException e) {
      throw new IllegalStateException("both JVMs have one class path", e);
    }
  }

  /** Runs a row for its effect on the JVM. False if it fails or hangs, which ends the JVM. */
  boolean prime(Options row, Duration limit, PrintStream log) throws IOException {
    CompletableFuture<Process> watchdog =
        CompletableFuture.supplyAsync(
            process::destroyForcibly,
            CompletableFuture.delayedExecutor(limit.toNanos(), NANOSECONDS));
    boolean served = serve(new RowServer.Request(row, null), log);
    return watchdog.cancel(false) && served;
  }

  private boolean serve(RowServer.Request request, PrintStream log) throws IOException {
    try {
      requests.writeObject(request);
      requests.reset();
      requests.flush();
    } catch (IOException ended) {
      // Its output says why.
    }
    try {
      for (String line = output.readLine(); line != null; line = output.readLine()) {
        if (line.equals(RowServer.DONE)) {
          return true;
        }
        log.println(line);
      }
    } catch (IOException killed) {
      // Killing a process closes its streams.
    }
    return false;
  }

  /** For a JVM whose output has ended. */
  int exitCode() throws InterruptedException {
    process.waitFor(JvmConnection.GRACE.toNanos(), NANOSECONDS);
    return process.destroyForcibly().waitFor();
  }

  boolean isAlive() {
    return process.isAlive();
  }

  void end() throws InterruptedException {
    process.destroyForcibly().waitFor();
  }
}
