package dev.poolbench.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A user's folder that holds classes with the names of bundled ones. */
@Execution(ExecutionMode.CONCURRENT)
@Tag("slow")
class ClassPathIT {
  private static final String BRIEF = " -f 1 -wi 0 -i 1 -r 20ms -jvmArgs -Xmx128m -p workers=2";
  private static final String JETTYS = "org.eclipse.jetty.util.BlockingArrayQueue";
  private static final String JBOSSS = "org.jboss.threads.EnhancedQueueExecutor";

  private static final Map<String, String> FILES =
      Map.of(
          "BlockingArrayQueue.java",
          """
          package org.eclipse.jetty.util;
          public class BlockingArrayQueue<E> extends java.util.concurrent.LinkedBlockingQueue<E> {
            static class Own extends RuntimeException { Own() { super("the user's"); } }
            public BlockingArrayQueue(int capacity) { super(capacity); }
            public boolean offer(E item) { throw new Own(); }
          }
          """,
          "EnhancedQueueExecutor.java",
          """
          package org.jboss.threads;
          import java.util.concurrent.*;
          public class EnhancedQueueExecutor extends ThreadPoolExecutor {
            static class Lazy { static int n = Integer.parseInt("x"); }
            public EnhancedQueueExecutor(int c, int m, long t, TimeUnit u, BlockingQueue<Runnable> q,
                ThreadFactory f, RejectedExecutionHandler h) { super(c, m, t, u, q, f, h); }
            public void execute(Runnable task) { new Lazy(); }
          }
          """,
          "CommandLine.java",
          "package picocli; public class CommandLine { public static void old() {} }",
          "Served.java",
          """
          import java.util.concurrent.*;
          public class Served implements dev.poolbench.testkit.PoolFactory, Runnable {
            public void run() { picocli.CommandLine.old(); }
            public ExecutorService create(dev.poolbench.testkit.PoolConfig c) {
              return new ThreadPoolExecutor(c.max(), c.max(), 1, TimeUnit.HOURS, new LinkedBlockingQueue<>()) {
                public void execute(Runnable task) {
                  java.util.ServiceLoader.load(Runnable.class).findFirst().orElseThrow().run();
                  super.execute(task);
                }
              };
            }
          }
          """,
          "META-INF/services/java.lang.Runnable",
          "Served",
          "META-INF/services/org.openjdk.jmh.profile.Profiler",
          "Absent",
          "META-INF/BenchmarkList",
          "not a list of benchmarks",
          "org/openjdk/jmh/runner/ForkedMain.class",
          "broken",
          "com/fasterxml/jackson/databind/ObjectMapper.class",
          "broken");

  @TempDir static Path mine;
  @TempDir Path folder;

  @BeforeAll
  static void compile() throws IOException {
    List<String> javac =
        new ArrayList<>(List.of("-proc:none", "-d", "" + mine, "-cp", System.getProperty("jar")));
    for (var file : FILES.entrySet()) {
      Path path = mine.resolve(file.getKey());
      Files.createDirectories(path.getParent());
      Files.writeString(path, file.getValue());
      if (file.getKey().endsWith(".java")) {
        javac.add(path.toString());
      }
    }
    ToolProvider compiler = ToolProvider.findFirst("javac").orElseThrow();
    assertThat(compiler.run(System.out, System.err, javac.toArray(new String[0]))).isZero();
  }

  @ParameterizedTest
  @ValueSource(strings = {"slices", "forks"})
  void benchmarks_runTheUsersClasses_besideTheBundledOnes(String engine) throws Exception {
    Invocation run =
        jar(
            "RoundTrip -t 2 -p pool=jboss,Served,%s -p queue=linked --engine %s%s"
                .formatted(JBOSSS, engine, BRIEF));

    assertThat(run.exitCode()).as(run.err()).isOne();
    assertThat(run.out()).contains(JBOSSS + " is from " + mine, "Served is from " + mine);
    assertThat(run.err().lines().filter(line -> line.startsWith("FAILED")))
        .singleElement()
        .asString()
        .contains(JBOSSS + ".execute threw java.lang.NumberFormatException", "static initialiser");
  }

  @Test
  void exceptionOfTheUsersOwnClass_comesBackFromAFork() throws Exception {
    Invocation run =
        jar("RoundTrip -v SILENT -p pool=jdk -p capacity=8 -p queue=" + JETTYS + BRIEF);

    assertThat(run.exitCode()).as(run.err()).isOne();
    assertThat(run.out()).contains(JETTYS + " is from " + mine);
    assertThat(run.err()).contains(JETTYS + ".offer threw " + JETTYS + "$Own: the user's");
  }

  @Test
  void size_runsTheUsersPool_andNamesItsFolder() throws Exception {
    Invocation run = jar("size --pool Served --rate 20 --block 1ms --p99 60s --trial 1s");

    assertThat(run.exitCode()).as(run.err()).isZero();
    assertThat(run.out()).containsIgnoringWhitespaces("Served is from " + mine);
  }

  @ParameterizedTest
  @CsvSource({
    "size --rate 20 --block 1ms --p99 1s --pool "
        + JBOSSS
        + ", execute threw java.lang.NumberFormat",
    "size --rate 20 --block 1ms --p99 1s --pool java.util.concurrent.ForkJoinPool, PoolFactory",
    "RoundTrip -p pool=java.util.concurrent.ForkJoinPool, PoolFactory",
    "RoundTrip -p queue=java.util.concurrent.DelayQueue, QueueFactory"
  })
  void classThatWillNotDo_isRefusedWithTheCauseOrTheWay(String line, String said) throws Exception {
    Invocation run = jar(line);

    assertThat(run.exitCode()).as(run.err()).isEqualTo(2);
    assertThat(run.err()).contains(said).doesNotContain("\tat ");
  }

  private Invocation jar(String line) throws Exception {
    return Invocation.ofProgram(folder, Invocation.jarCommand(line + " --class-path " + mine));
  }
}
