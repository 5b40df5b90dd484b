package dev.poolbench.sizer.trace;

import java.util.regex.Pattern;

/** What a pool and a kind of task are called, in a recording and in a trial alike. */
public final class RecordedNames {
  private static final Pattern THREAD_NUMBER = Pattern.compile("[-_ #]*\\d+$");
  private static final String LAMBDA = "$$Lambda";

  private RecordedNames() {}

  static String poolOf(String thread) {
    return THREAD_NUMBER.matcher(thread).replaceFirst("");
  }

  /** The rest of a lambda's name differs from one JVM to the next. */
  public static String kindOf(String className) {
    int lambda = className.indexOf(LAMBDA);
    return lambda < 0 ? className : className.substring(0, lambda + LAMBDA.length());
  }
}
