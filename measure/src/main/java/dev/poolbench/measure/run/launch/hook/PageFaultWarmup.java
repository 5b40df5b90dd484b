package dev.poolbench.measure.run.launch.hook;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Field;
import org.openjdk.jmh.infra.IterationParams;

/**
 * Prolongs a warm-up while the JVM is still touching its heap for the first time. That can make a
 * benchmark ten times as slow, and JVMs that live together suffer most: unlike whole forks, they
 * cannot inherit the pages of the one before.
 */
public final class PageFaultWarmup {
  /** A fault takes up to 10 µs in a virtual machine, so this many cost a few percent. */
  private static final double MOST_FAULTS_PER_SECOND = 5000;

  private static final long MOST_EXTRA_NANOS = SECONDS.toNanos(3);

  /** Of minor faults, among the fields that follow the program's name in Linux's status line. */
  private static final int FAULTS_FIELD = 7;

  private int done;
  private long faultsBefore;
  private long extraNanos;

  void afterWarmupSlice(IterationParams warmup) {
    long nanos = warmup.getTime().convertTo(NANOSECONDS);
    try {
      long faults = faults();
      if (++done == warmup.getCount()
          && (faults - faultsBefore) * 1e9 / nanos > MOST_FAULTS_PER_SECOND
          && extraNanos < MOST_EXTRA_NANOS) {
        extraNanos += nanos;
        setCount(warmup, done + 1);
      }
      faultsBefore = faults;
    } catch (IOException e) {
      // On another system, the warm-up is just as long as stated.
    }
  }

  private static long faults() throws IOException {
    try (InputStream status = new FileInputStream("/proc/self/stat")) {
      String line = new String(status.readAllBytes(), ISO_8859_1);
      return Long.parseLong(line.substring(line.lastIndexOf(')') + 2).split(" ", -1)[FAULTS_FIELD]);
    }
  }

  /** JMH has no way to lengthen or shorten a warm-up, but reads the count before each iteration. */
  static void setCount(IterationParams warmup, int count) {
    try {
      Field field =
          Class.forName("org.openjdk.jmh.infra.IterationParamsL2").getDeclaredField("count");
      field.setAccessible(true);
      field.setInt(warmup, count);
    } catch (ReflectiveOperationException e) {
      // With another JMH, the warm-up is just as long as stated.
    }
  }
}
