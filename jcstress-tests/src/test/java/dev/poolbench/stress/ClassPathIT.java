package dev.poolbench.stress;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.api.parallel.Isolated;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A user's {@code lib/*} that holds classes with the names of bundled ones. */
@ExtendWith(TwoCpus.class)
@Isolated
@Execution(ExecutionMode.CONCURRENT)
@Tag("slow")
class ClassPathIT {
  private static final String JETTYS = "org.eclipse.jetty.util.BlockingArrayQueue";

  @TempDir static Path folder;

  @BeforeAll
  static void buildTheUsersJar() throws IOException {
    Path classes = folder.resolve("classes");
    Javac.compile(
        classes,
        Map.of(
            "BlockingArrayQueue",
            """
            package org.eclipse.jetty.util;
            public class BlockingArrayQueue<E> extends java.util.concurrent.LinkedBlockingQueue<E> {
              public BlockingArrayQueue(int capacity) { super(capacity); }
              public void put(E item) { throw new UnsupportedOperationException("no put"); }
              public E poll(long time, java.util.concurrent.TimeUnit unit) { throw new Error("no poll"); }
            }
            """,
            "CasThreadPool",
            """
            package dev.poolbench.pool;
            import java.util.concurrent.*;
            public class CasThreadPool extends ThreadPoolExecutor {
              public CasThreadPool(int c, int m, long t, TimeUnit u, BlockingQueue<Runnable> q,
                  ThreadFactory f, RejectedExecutionHandler h) { super(c, m, t, u, q, f, h); }
              public void execute(Runnable task) { throw new IllegalStateException("other build"); }
            }
            """,
            "Hooking",
            """
            import dev.poolbench.testkit.*;
            public class Hooking implements PoolFactory {
              PoolFactory plain = Pools.dropIn(dev.poolbench.pool.CasThreadPool.class);
              public java.util.concurrent.ExecutorService create(PoolConfig c) { return plain.create(c); }
              public java.util.Set<Feature> features() { return plain.features(); }
            }
            """,
            "CommandLine",
            "package picocli; public class CommandLine { public static void old() {} }",
            "Served",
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
            """));
    Map<String, String> files =
        Map.of(
            "META-INF/services/java.lang.Runnable", "Served",
            "META-INF/TestList", "not a list of races",
            "org/openjdk/jcstress/ForkedMain.class", "broken",
            "org/assertj/core/api/Assertions.class", "broken",
            "dev/poolbench/testkit/PoolFactory.class", "broken",
            "dev/poolbench/queue/TaskQueue.class", "broken");
    for (var file : files.entrySet()) {
      Files.createDirectories(classes.resolve(file.getKey()).getParent());
      Files.writeString(classes.resolve(file.getKey()), file.getValue());
    }
    Path jar = Files.createDirectory(folder.resolve("my lib")).resolve("mine.jar");
    ToolProvider.findFirst("jar")
        .orElseThrow()
        .run(System.out, System.err, "cf", jar.toString(), "-C", classes.toString(), ".");
  }

  @ParameterizedTest
  @CsvSource({
    "check --queue " + JETTYS + " --only everyItem_comesOutOnce, BlockingArrayQueue.put threw",
    "check --queue " + JETTYS + " --only TakerWakeUp, BlockingArrayQueue.poll threw",
    "--pool dev.poolbench.pool.CasThreadPool -t Visibility, CasThreadPool.execute threw",
    "check --pool Hooking --only hooks_areCalledInOrder, CasThreadPool.execute threw"
  })
  void classWithABundledName_isTheUsers_andItsJarIsNamed(String line, String seen)
      throws Exception {
    Launch run = run(line);

    assertThat(run.exitCode()).as("%s", run).isOne();
    assertThat(run.out()).contains(seen).containsPattern("(Queue|Pool) is from .*mine\\.jar\\R");
  }

  @ParameterizedTest
  @CsvSource({
    "--pool cas -t Visibility|SetCapacityVsOffer -time 20",
    "check --pool Served --only shutdown_finishesTheBacklog",
    "--pool Served -t Visibility -time 20"
  })
  void harnessAndUser_eachKeepTheirOwnLibrariesAndServices(String line) throws Exception {
    Launch run = run(line);

    assertThat(run.exitCode()).as("%s", run).isZero();
    assertThat(run.out()).contains("pass 1");
  }

  @Test
  void classThatThePathLacks_isSaidToBeOurCopy() throws Exception {
    assertThat(
            run("check --pool dev.poolbench.pool.LockThreadPool --only execute_null_throws").out())
        .contains("jcstress.jar, our own copy");
  }

  @Test
  void poolFromAnotherBuildOfTheLibrary_getsThatBuildsQueues() throws Exception {
    Javac.compile(
        folder.resolve("picky"),
        Map.of(
            "Picky",
            """
            import java.util.concurrent.*;
            public class Picky extends dev.poolbench.pool.CasThreadPool {
              public Picky(int c, int m, long t, TimeUnit u, BlockingQueue<Runnable> q,
                  ThreadFactory f, RejectedExecutionHandler h) {
                super(c, m, t, u, q, f, h);
                if (q.getClass().getName().contains(".queue.")
                    && q.getClass().getClassLoader() != Picky.class.getClassLoader()) {
                  throw new IllegalStateException("a queue of another build");
                }
              }
            }
            """));
    String path = "picky" + File.pathSeparator + System.getProperty("jar");

    Launch run =
        Launch.jar(
            folder,
            "check",
            "--pool",
            "Picky",
            "--only",
            "execute_null_throws",
            "--class-path",
            path);

    assertThat(run.exitCode()).as("%s", run).isZero();
  }

  private static Launch run(String line) throws Exception {
    String report = line.startsWith("check") ? " --report " : " -r ";
    String[] words = (line + report + "logs" + line.hashCode() + " --class-path PATH").split(" ");
    words[words.length - 1] = "my lib" + File.separator + "*";
    return Launch.jar(folder, words);
  }
}
