package dev.poolbench.stress.run;

import dev.poolbench.testkit.UsersClassPath;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;
import org.openjdk.jcstress.JCStress;
import org.openjdk.jcstress.Options;
import org.openjdk.jcstress.TestExecutor;
import org.openjdk.jcstress.infra.collectors.DiskWriteCollector;
import org.openjdk.jcstress.infra.collectors.SerializedBufferCollector;
import org.openjdk.jcstress.infra.collectors.TestResultCollector;
import org.openjdk.jcstress.infra.runners.TestConfig;
import org.openjdk.jcstress.infra.runners.TestList;
import org.openjdk.jcstress.os.AffinityMode;
import org.openjdk.jcstress.os.Scheduler;
import org.openjdk.jcstress.os.SchedulingClass;
import org.openjdk.jcstress.os.topology.Topology;
import org.openjdk.jcstress.vm.CompileMode;

/**
 * Has jcstress run each race in exactly one fork. Its own main class first probes the JVM for some
 * seconds, and on Java 17 runs everything twice, with and without biased locking.
 */
public final class SingleForkMain {
  private static final List<String> JVM_FLAGS =
      List.of("-XX:+UseParallelGC", "-XX:-RestrictContended", "-Xmx256m");

  private SingleForkMain() {}

  public static void main(String[] flags) throws Exception {
    Options options = new Options(flags);
    options.parse();
    JCStress jcstress = new JCStress(options);
    DiskWriteCollector file = new DiskWriteCollector(options.getResultFile());
    SerializedBufferCollector results = new SerializedBufferCollector(file);
    fork(jcstress.getTests(), options, UsersClassPath.jvmFlags(), results);
    results.close();
    file.close();
    jcstress.parseResults();
  }

  /** Runs races, given by the names of their classes, one after the other. */
  public static void fork(
      Collection<String> races,
      Options options,
      List<String> moreJvmFlags,
      TestResultCollector results)
      throws IOException {
    List<String> jvmFlags = Stream.concat(JVM_FLAGS.stream(), moreJvmFlags.stream()).toList();
    Scheduler scheduler = new Scheduler(Topology.get(), options.getCPUCount());
    List<TestConfig> forks = new ArrayList<>();
    for (String race : races) {
      for (SchedulingClass cpus :
          scheduler.scheduleClasses(
              TestList.getInfo(race).threads(), options.getCPUCount(), AffinityMode.NONE)) {
        forks.add(
            new TestConfig(
                options, TestList.getInfo(race), 0, jvmFlags, CompileMode.UNIFIED, cpus));
      }
    }
    new TestExecutor(options.verbosity(), results, scheduler).runAll(forks);
  }
}
