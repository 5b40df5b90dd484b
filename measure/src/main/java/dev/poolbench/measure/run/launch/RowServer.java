package dev.poolbench.measure.run.launch;

import java.io.BufferedOutputStream;
import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.util.Collection;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.format.OutputFormatFactory;
import org.openjdk.jmh.runner.options.Options;
import org.openjdk.jmh.runner.options.VerboseMode;

/**
 * The main class of a shared JVM. It runs one JMH row after another, as they come on standard
 * input, and ends when that input does.
 */
final class RowServer {
  /** The line that is printed after each row. */
  static final String DONE = "# Row done";

  /** JMH's options for one row, and the file for its results, if anybody wants them. */
  record Request(Options options, @Nullable File results) implements Serializable {}

  private RowServer() {}

  /** A row that throws ends the JVM, since it may have left anything behind. */
  public static void main(String[] arguments) {
    BlockingQueue<Request> requests = new LinkedBlockingQueue<>();
    new Thread(() -> readUntilTheEnd(requests), "poolbench-rows").start();
    try {
      while (true) {
        serve(requests.take());
      }
    } catch (RunnerException | IOException | InterruptedException | RuntimeException | Error e) {
      e.printStackTrace(System.out);
    } finally {
      Runtime.getRuntime().halt(1);
    }
  }

  private static void serve(Request request) throws RunnerException, IOException {
    // A failure is read from the output, so there is one even with -v SILENT.
    VerboseMode verbosity =
        request.options().verbosity().orElse(VerboseMode.NORMAL) == VerboseMode.EXTRA
            ? VerboseMode.EXTRA
            : VerboseMode.NORMAL;
    Collection<RunResult> results =
        new Runner(
                request.options(),
                OutputFormatFactory.createFormatInstance(
                    System.out, request.results() == null ? VerboseMode.SILENT : verbosity))
            .run();
    if (request.results() != null) {
      try (ObjectOutputStream out =
          new ObjectOutputStream(
              new BufferedOutputStream(new FileOutputStream(request.results())))) {
        out.writeObject(results.toArray(new RunResult[0]));
      }
    }
    System.out.println("\n" + DONE);
  }

  /** On a thread of its own, so that even a JVM whose row hangs outlives nobody. */
  private static void readUntilTheEnd(BlockingQueue<Request> requests) {
    try (ObjectInputStream in = new ObjectInputStream(System.in)) {
      while (true) {
        requests.add((Request) in.readObject());
      }
    } catch (IOException | ClassNotFoundException ended) {
      Runtime.getRuntime().halt(0);
    }
  }
}
