package dev.poolbench.measure.run.launch.hook;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.lang.annotation.Annotation;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Properties;
import java.util.stream.Stream;
import org.openjdk.jmh.annotations.AuxCounters;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.infra.IterationParams;
import org.openjdk.jmh.profile.InternalProfiler;
import org.openjdk.jmh.results.IterationResult;
import org.openjdk.jmh.results.Result;

/**
 * Writes down each benchmark that JMH is about to run, and fails it before any of its code has run.
 * So the jar's own main class and its own JMH say what a command line means.
 */
public final class ListingHook implements InternalProfiler {
  public static final String PARAM = "param.";

  private final Path folder;

  public ListingHook(String folder) {
    this.folder = Path.of(folder);
  }

  @Override
  public String getDescription() {
    return "Lists the benchmarks instead of running them";
  }

  @Override
  public void beforeIteration(BenchmarkParams benchmark, IterationParams iteration) {
    Properties facts = new Properties();
    facts.setProperty("benchmark", benchmark.getBenchmark());
    facts.setProperty("mode", benchmark.getMode().shortLabel());
    facts.setProperty("threads", String.valueOf(benchmark.getThreads()));
    facts.setProperty("forks", String.valueOf(benchmark.getForks() + benchmark.getWarmupForks()));
    facts.setProperty("batch", String.valueOf(benchmark.getMeasurement().getBatchSize()));
    facts.setProperty(
        "startsSmall", String.valueOf(!benchmark.getJvmArgs().toString().contains("PreTouch")));
    facts.setProperty("java", benchmark.getJdkVersion());
    facts.setProperty("timeout", String.valueOf(benchmark.getTimeout().convertTo(NANOSECONDS)));
    facts.setProperty("warmup", countAndNanos(benchmark.getWarmup()));
    facts.setProperty("measurement", countAndNanos(benchmark.getMeasurement()));
    facts.setProperty("statesWarmup", String.valueOf(find(benchmark, Warmup.class).count() > 0));
    facts.setProperty("setsUpIterations", String.valueOf(setsUpIterations(benchmark)));
    facts.setProperty(
        "windows",
        String.valueOf(states(benchmark).anyMatch(state -> isMarked(state, "InWindows"))));
    for (String name : benchmark.getParamsKeys()) {
      facts.setProperty(PARAM + name, benchmark.getParam(name));
    }
    try (Stream<Path> earlier = Files.list(folder);
        OutputStream file =
            Files.newOutputStream(folder.resolve(String.valueOf(earlier.count())))) {
      facts.store(file, null);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    throw new IllegalStateException("listed, and not run");
  }

  @Override
  public List<Result<?>> afterIteration(
      BenchmarkParams benchmark, IterationParams iteration, IterationResult result) {
    return List.of();
  }

  private static String countAndNanos(IterationParams iterations) {
    return iterations.getCount() + " " + iterations.getTime().convertTo(NANOSECONDS);
  }

  private static boolean setsUpIterations(BenchmarkParams benchmark) {
    return find(benchmark, Setup.class).anyMatch(setup -> setup.value() == Level.Iteration)
        || find(benchmark, TearDown.class).anyMatch(down -> down.value() == Level.Iteration);
  }

  /**
   * Searches the benchmark's states and their methods. Counters are left out, since JMH clears them
   * for each iteration in any case.
   */
  private static <A extends Annotation> Stream<A> find(BenchmarkParams benchmark, Class<A> type) {
    return states(benchmark)
        .filter(state -> lineage(state).noneMatch(it -> it.isAnnotationPresent(AuxCounters.class)))
        .flatMap(ListingHook::lineage)
        .<AnnotatedElement>flatMap(
            state -> Stream.concat(Stream.of(state), Stream.of(state.getDeclaredMethods())))
        .filter(element -> !isMarked(element, "SafeInSlices"))
        .map(element -> element.getAnnotation(type))
        .filter(Objects::nonNull);
  }

  /** The generated class has a method that makes each state. */
  private static Stream<Class<?>> states(BenchmarkParams benchmark) {
    return Stream.of(generatedClass(benchmark).getDeclaredMethods())
        .filter(method -> method.getName().startsWith("_jmh_tryInit_"))
        .map(Method::getReturnType);
  }

  private static boolean isMarked(AnnotatedElement element, String annotation) {
    return Stream.of(element.getAnnotations())
        .anyMatch(mark -> mark.annotationType().getSimpleName().equals(annotation));
  }

  private static Stream<Class<?>> lineage(Class<?> type) {
    return Stream.iterate(type, Objects::nonNull, Class::getSuperclass);
  }

  private static Class<?> generatedClass(BenchmarkParams benchmark) {
    String method = benchmark.generatedBenchmark();
    try {
      return Class.forName(
          method.substring(0, method.lastIndexOf('.')), false, ListingHook.class.getClassLoader());
    } catch (ClassNotFoundException e) {
      throw new IllegalStateException(e);
    }
  }
}
