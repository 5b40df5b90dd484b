package dev.poolbench.stress.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.poolbench.stress.run.Race;
import dev.poolbench.testkit.Feature;
import dev.poolbench.testkit.PoolConfig;
import dev.poolbench.testkit.PoolFactory;
import dev.poolbench.testkit.QueueFactory;
import dev.poolbench.testkit.UsersClassPath;
import dev.poolbench.testkit.contract.Scenario;
import dev.poolbench.testkit.contract.pool.PoolTrial;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The flags, names and exit codes of jcstress.jar, as far as they need no fork. */
class CommandLineTest {
  private static final String HERE = "dev.poolbench.stress.cli.CommandLineTest$";

  private record Result(int exitCode, String out, String err) {}

  public static final class MakesNothing implements PoolFactory {
    @Override
    public ExecutorService create(PoolConfig config) {
      return null;
    }
  }

  public static final class Fair implements QueueFactory {
    @Override
    public BlockingQueue<Runnable> create(int capacity) {
      return new ArrayBlockingQueue<>(capacity, true);
    }
  }

  public static final class NoFeatures implements PoolFactory {
    @Override
    public ExecutorService create(PoolConfig config) {
      return null;
    }

    @Override
    public Set<Feature> features() {
      throw new IllegalStateException("planted");
    }
  }

  @SuppressWarnings("serial")
  public static final class NeverLoaded extends LinkedBlockingQueue<Object> {
    static {
      if (true) {
        throw new IllegalStateException("outer", new IOException("the root"));
      }
    }
  }

  @SuppressWarnings("serial")
  public static final class NeverMade extends LinkedBlockingQueue<Object> {
    public NeverMade(int capacity) {
      new Semaphore(0).acquireUninterruptibly(capacity);
    }
  }

  /** Released: these lines never change. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          -h                                                      | --patience
          --help                                                  | jcstress's options
          check -h                                                | --report
          check --help                                            | --only
          -l                                                      | dev.poolbench.stress.pool.Visibility
          -l -t TakerWake --patience 3 --class-path . -m quick    | dev.poolbench.stress.queue.TakerWakeUp
          -l --pool cas,lock,split,jdk --pool=forkjoin,jboss,tomcat | AddWorkerAtCore
          check --pool cas --only EXECUTE_NULL_THROWS --report target --class-path . | cas: pass 1, note 0, violation 0, not applicable 0
          check --pool forkjoin --only hooks_areCalledInOrder     | not applicable 1
          check --pool jdk --only execute_thatThrows_leavesNothingQueued | jdk: pass 0, note 1, violation 0, not applicable 0
          """)
  void releasedUse_exitsZero(String arguments, String printed) {
    Result run = run(arguments);

    assertThat(run.exitCode()).as("%s", run).isZero();
    assertThat(run.out()).contains(printed);
  }

  @Test
  void queueFactory_isChecked() {
    Result run = run("check --queue " + HERE + "Fair --only capacity_isTheBound");

    assertThat(run.out()).as("%s", run).contains("pass 1", "ArrayBlockingQueue is from the JDK");
  }

  @Test
  void violation_exitsOne() {
    Result run = run("check --pool jboss --only execute_null_throws");

    assertThat(run.exitCode()).isOne();
    assertThat(run.out()).contains("VIOLATION execute_null_throws", "Rule:", "Seen:", "Rerun:");
  }

  /** Commands and --accept files hold these names. */
  @Test
  void releasedTests_keepTheirNames() throws Exception {
    assertThat(
            Stream.concat(
                PoolTrial.scenarios().stream().map(Scenario::name),
                Race.all().stream().map(Race::name)))
        .containsAll(Files.readAllLines(Path.of("src/test/resources/released-tests.txt")));
  }

  @ParameterizedTest
  @CsvSource({
    "check, --pool",
    "check --pool nope, forkjoin",
    "check --pool jetty, not an ExecutorService",
    "check --pool virtual, no bound",
    "check --pool java.lang.String, neither",
    "check --pool cas --class-path absent, does not exist",
    "check --pool cas --only nope, no test",
    "--bogus, bogus",
    "--patience 0, at least 1",
    "--pool nope, forkjoin",
    "-t nope, no race",
    "check --pool " + HERE + "MakesNothing, returned null",
    "check --pool cas --accept absent, no file",
    "check --pool cas --queue dev.poolbench.queue.TaskQueue, either",
    "check --pool cas --search 0, at least 1",
    "check --queue " + HERE + "NeverMade, its constructor returns",
    "check --queue nope, not a class",
    "check --queue " + HERE + "NeverLoaded, the root",
    "check --pool " + HERE + "NoFeatures, planted",
    "check --pool cas --class-path pom.xml, not a jar",
    "check --pool org.eclipse.jetty.util.thread.QueuedThreadPool, testkit.PoolFactory",
    "check --queue java.util.concurrent.DelayQueue, testkit.QueueFactory",
    "check --queue java.util.ArrayDeque, not a BlockingQueue",
    "check --queue java.util.concurrent.BlockingDeque, concrete",
    "check --queue java.util.concurrent.SynchronousQueue, (int capacity)"
  })
  void badUsage_exitsTwoWithOneLine(String arguments, String cause) {
    Result run = run(arguments);

    assertThat(run.exitCode()).as("%s", run).isEqualTo(2);
    assertThat(run.err()).hasLineCount(1).contains(cause);
  }

  @Test
  void runInWhichNothingApplied_isNoSuccess() {
    Result run = run("check --pool forkjoin --seed 1");

    assertThat(run.exitCode()).isEqualTo(2);
    assertThat(run.out()).contains("generatedPrograms", "not applicable 1");
    assertThat(run.err()).contains("nothing was checked");
  }

  @Test
  void outputThatCannotBeWritten_isNoSuccess() {
    PrintStream out = System.out;
    PrintStream closed = new PrintStream(new ByteArrayOutputStream(), true, UTF_8);
    closed.close();
    System.setOut(closed);
    try {
      assertThat(StressMain.run("check --pool cas --only execute_null_throws".split(" ")))
          .isEqualTo(2);
    } finally {
      System.setOut(out);
    }
  }

  /** Bad usage would be reported before the class is, which is replaced by one that is absent. */
  @Test
  void commandsInTheDocs_parse(@TempDir Path folder) throws IOException {
    String accepted = Files.writeString(folder.resolve("accepted"), "").toString();
    String docs =
        Files.readString(Path.of("../docs/check.md")) + Files.readString(Path.of("../README.md"));
    List<String> lines =
        Pattern.compile("scripts/stress (check[^`\n]*)")
            .matcher(docs)
            .results()
            .map(it -> it.group(1))
            .toList();

    assertThat(lines).isNotEmpty();
    for (String line : lines) {
      String tried =
          line.replaceFirst("(--pool|--queue) \\S+", "$1 com.example.Absent")
              .replace("--class-path classes", "--class-path " + folder)
              .replace("known-differences.txt", accepted);
      assertThat(run(tried).err()).as(line).contains("com.example.Absent");
    }
  }

  private static Result run(String arguments) {
    PrintStream out = System.out;
    PrintStream err = System.err;
    ByteArrayOutputStream printed = new ByteArrayOutputStream();
    ByteArrayOutputStream complained = new ByteArrayOutputStream();
    System.setOut(new PrintStream(printed, true, UTF_8));
    System.setErr(new PrintStream(complained, true, UTF_8));
    try {
      int exitCode = StressMain.run(arguments.split(" "));
      return new Result(exitCode, printed.toString(UTF_8), complained.toString(UTF_8));
    } finally {
      System.setOut(out);
      System.setErr(err);
      UsersClassPath.use(null);
    }
  }
}
