package dev.poolbench.measure.gate;

import static dev.poolbench.measure.run.launch.hook.RecordingHook.BLOCKED;
import static dev.poolbench.measure.run.launch.hook.RecordingHook.JAVA_SAMPLE;
import static dev.poolbench.measure.run.launch.hook.RecordingHook.NATIVE_SAMPLE;
import static dev.poolbench.measure.run.launch.hook.RecordingHook.PERIOD;

import dev.poolbench.measure.run.launch.hook.RecordingHook;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordedFrame;
import jdk.jfr.consumer.RecordedStackTrace;
import jdk.jfr.consumer.RecordingFile;

/**
 * Where one JVM's time went, running or waiting.
 *
 * @param times by stack, outermost method first
 */
record Profile(Map<List<String>, Double> times) {
  /** JMH's generated method that calls the benchmark in a loop. */
  private static final String LOOP = "_jmhStub";

  private static final Pattern JDK_OR_JMH =
      Pattern.compile(
          "(java|javax|jdk|sun|com\\.sun|org\\.openjdk\\.jmh\\.(infra|runner|util))\\..*"
              + "|.*\\.jmh_generated\\..*");

  /** Reads what a {@link RecordingHook} wrote. The times are shares, and add up to 1. */
  static Profile read(Path recording) throws IOException {
    Map<List<String>, Double> nanos = new HashMap<>();
    Map<List<String>, Double> inNative = new HashMap<>();
    Set<Long> nativeThreads = new HashSet<>();
    // The reader gives one object for each distinct stack, and there may be a million waits.
    IdentityHashMap<RecordedStackTrace, List<String>> stacks = new IdentityHashMap<>();
    try (RecordingFile file = new RecordingFile(recording)) {
      while (file.hasMoreEvents()) {
        RecordedEvent event = file.readEvent();
        if (event.getStackTrace() == null) {
          continue;
        }
        List<String> stack = stacks.computeIfAbsent(event.getStackTrace(), Profile::methodsOf);
        String type = event.getEventType().getName();
        boolean sampled = type.equals(JAVA_SAMPLE) || type.equals(NATIVE_SAMPLE);
        if (type.equals(NATIVE_SAMPLE)) {
          nativeThreads.add(event.getThread("sampledThread").getId());
        }
        if (counts(type, stack)) {
          (type.equals(NATIVE_SAMPLE) ? inNative : nanos)
              .merge(
                  stack, (double) (sampled ? PERIOD : event.getDuration()).toNanos(), Double::sum);
        }
      }
    }
    // Each period samples only one of the threads that are in native code.
    inNative.forEach((stack, time) -> nanos.merge(stack, time * nativeThreads.size(), Double::sum));
    return new Profile(nanos).scaled(1 / nanos.values().stream().mapToDouble(it -> it).sum());
  }

  /** A thread outside the benchmark's loop counts while it runs or wants a lock, not while idle. */
  private static boolean counts(String type, List<String> stack) {
    if (stack.isEmpty() || stack.get(0).endsWith(LOOP)) {
      return !stack.isEmpty();
    }
    return stack.stream()
            .noneMatch(it -> it.startsWith("org.openjdk.jmh.runner.") || it.startsWith("jdk.jfr."))
        && (type.equals(JAVA_SAMPLE)
            || type.equals(BLOCKED)
            || stack.stream().anyMatch(it -> it.endsWith("Lock.lock")));
  }

  /** From JMH's loop inwards, and without the lambdas' own classes, whose names vary. */
  private static List<String> methodsOf(RecordedStackTrace trace) {
    Deque<String> methods = new ArrayDeque<>();
    for (RecordedFrame frame : trace.getFrames()) {
      if (!frame.getMethod().isHidden()) {
        methods.addFirst(frame.getMethod().getType().getName() + "." + frame.getMethod().getName());
        if (methods.element().endsWith(LOOP)) {
          break;
        }
      }
    }
    return List.copyOf(methods);
  }

  Profile scaled(double factor) {
    Map<List<String>, Double> scaled = new HashMap<>(times);
    scaled.replaceAll((stack, time) -> time * factor);
    return new Profile(scaled);
  }

  /** How much each method's time exceeds that in the base, greatest first. */
  List<Map.Entry<String, Double>> growthOver(Profile base, Set<String> changedClasses) {
    Map<String, Double> growth = new HashMap<>();
    times.forEach((stack, time) -> growth.merge(ownerOf(stack, changedClasses), time, Double::sum));
    base.times.forEach(
        (stack, time) -> growth.merge(ownerOf(stack, changedClasses), -time, Double::sum));
    return growth.entrySet().stream()
        .sorted(Map.Entry.<String, Double>comparingByValue().reversed())
        .toList();
  }

  /**
   * The innermost method of a changed class answers for the unchanged code that it calls. Failing
   * that, the innermost one outside the JDK and JMH does.
   */
  private static String ownerOf(List<String> stack, Set<String> changedClasses) {
    List<String> own = stack.stream().filter(it -> !JDK_OR_JMH.matcher(it).matches()).toList();
    List<String> changed =
        own.stream()
            .filter(it -> changedClasses.contains(it.substring(0, it.lastIndexOf('.'))))
            .toList();
    List<String> chosen = !changed.isEmpty() ? changed : !own.isEmpty() ? own : stack;
    return chosen.get(chosen.size() - 1);
  }
}
